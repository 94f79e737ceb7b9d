#include "core/stepper/code.h"

#include "core/stepper/processor.h"
#include "core/stepper/translate.h"

namespace spillway::stepper {
namespace {

template <Exception Which>
Instruction raising(uint64_t address) {
  return {.address = address, .end = address, .execute = [](Processor& cpu, const Instruction&) { cpu.raise(Which); }};
}

}  // namespace

const Instruction& Code::at(uint64_t address) {
  if (address - guest::kCode >= image_->bytes.size()) {
    return instructions_.emplace_back(raising<Exception::NotCode>(address));
  }
  const auto offset = static_cast<size_t>(address - guest::kCode);
  std::unique_ptr<Chunk>& chunk = index_[offset / kChunkSize];
  if (!chunk) chunk = std::make_unique<Chunk>();
  const Instruction*& entry = (*chunk)[offset % kChunkSize];
  if (entry == nullptr) entry = &decode(offset);
  return *entry;
}

const Instruction& Code::decode(size_t offset) {
  const uint64_t address = guest::kCode + offset;
  const std::optional<Instruction> known = translate(std::span(image_->bytes).subspan(offset), address);
  return instructions_.emplace_back(known ? *known : raising<Exception::UnknownInstruction>(address));
}

}  // namespace spillway::stepper
