#include "core/convention/atlas.h"

#include <optional>
#include <span>
#include <utility>

namespace spillway::convention {

Atlas::Atlas(std::shared_ptr<const guest::Image> image)
    : image_(std::move(image)), convention_(amd64::conventionOf(image_->metadata.options.abi)) {}

uint64_t Atlas::redZone() const { return image_->metadata.options.abi == Abi::Win64 ? 0 : 128; }

const KnownInstruction& Atlas::learn(uint64_t address) {
  if (!image_->code().contains(address)) return none_;
  const auto offset = static_cast<size_t>(address - layout().code);
  const std::optional<decode::Decoded> decoded = decode::decodeFirst(std::span(image_->bytes).subspan(offset));
  if (!decoded) return none_;
  if (offset >= index_.size()) index_.resize(offset + 1);
  instructions_.push_back({effectsOf(*decoded, address), functionAt(address)});
  index_[offset] = &instructions_.back();
  return instructions_.back();
}

const LibrarySymbol* Atlas::libraryFunctionAt(uint64_t address) const {
  const std::optional<LibraryId> id = layout().functionAt(address);
  return id && indexOf(*id) < librarySymbols().size() ? &symbolOf(symbolOf(*id).original) : nullptr;
}

bool Atlas::isForeign(uint64_t address, const CodeRecord& function) const {
  const CodeRecord* other = functionAt(address);
  return other != nullptr ? other->file != function.file : libraryFunctionAt(address) != nullptr;
}

// Nothing tells what a compiler's function without stated types gives: `ret` alone hands back a pair of doubles.
RegisterSet Atlas::resultRegistersOf(uint64_t function) const {
  RegisterSet registers;
  if (const LibrarySymbol* symbol = libraryFunctionAt(function)) {
    if (symbol->result != Type::None) registers.add(amd64::resultRegister(kindOf(symbol->result)));
    return registers;
  }
  const CodeRecord* record = functionAt(function);
  if (record == nullptr || record->isUntyped) {
    registers = {Reg::Rax, Reg::Xmm0};
    return convention_.countsByPosition ? registers : registers | RegisterSet{Reg::Rdx, Reg::Xmm1};
  }
  if (record->call.result.reg != Reg::None) registers.add(record->call.result.reg);
  for (const AggregatePiece& piece : record->call.result.pieces()) registers.add(piece.reg);
  return registers;
}

}  // namespace spillway::convention
