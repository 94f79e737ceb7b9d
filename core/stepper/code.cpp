#include "core/stepper/code.h"

#include <algorithm>

#include "core/stepper/processor.h"
#include "core/stepper/translate.h"

namespace spillway::stepper {
namespace {

void raiseAtOnce(Processor& cpu, const Instruction& in) { cpu.raise(static_cast<Exception>(in.immediate), in.address); }

Instruction raising(Exception exception, uint64_t address) {
  return {.address = address, .end = address, .execute = raiseAtOnce, .immediate = static_cast<uint64_t>(exception)};
}

}  // namespace

Code::Code(const std::shared_ptr<const guest::Image>& image) : Code(image->layout.code, {image, &image->bytes}) {}

Code Code::with(uint64_t address, std::span<const uint8_t> bytes) const {
  const auto offset = static_cast<size_t>(address - start_);
  Bytes changed = *bytes_;
  changed.resize(std::max(changed.size(), offset + bytes.size()), guest::kCodeFiller);
  std::copy(bytes.begin(), bytes.end(), changed.data() + offset);
  return {start_, std::make_shared<const Bytes>(std::move(changed))};
}

const Instruction& Code::at(uint64_t address) const {
  if (!range().contains(address)) return instructions_.emplace_back(raising(Exception::NotCode, address));
  const auto offset = static_cast<size_t>(address - start_);
  if (offset / kChunkSize >= index_.size()) index_.resize(offset / kChunkSize + 1);
  std::unique_ptr<Chunk>& chunk = index_[offset / kChunkSize];
  if (!chunk) chunk = std::make_unique<Chunk>();
  const Instruction*& entry = (*chunk)[offset % kChunkSize];
  if (entry == nullptr) entry = &decode(offset);
  return *entry;
}

const Instruction& Code::decode(size_t offset) const {
  const uint64_t address = start_ + offset;
  const std::span<const uint8_t> rest = bytes().subspan(offset);
  const std::optional<Instruction> known = translate(rest, address);
  return instructions_.emplace_back(known ? *known : raising(exceptionForRefused(rest), address));
}

}  // namespace spillway::stepper
