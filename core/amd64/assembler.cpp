#include "core/amd64/assembler.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/check.h"

namespace spillway::amd64 {
namespace {

// Growing one jump can put the next out of reach, and a contrived chain of them would need a round each.
constexpr int kMaxRelaxationRounds = 32;

Address inData(uint32_t offset) { return {.base = Reg::Rip, .displacement = static_cast<int32_t>(offset)}; }

constexpr uint32_t kLongestNop = 9;

// The nops that Intel's and AMD's manuals recommend. A longer one would need more prefixes than some decoders like.
void appendNops(std::vector<uint8_t>& code, uint32_t length) {
  static constexpr uint8_t kNops[kLongestNop][kLongestNop] = {
      {0x90},
      {0x66, 0x90},
      {0x0f, 0x1f, 0x00},
      {0x0f, 0x1f, 0x40, 0},
      {0x0f, 0x1f, 0x44, 0, 0},
      {0x66, 0x0f, 0x1f, 0x44, 0, 0},
      {0x0f, 0x1f, 0x80, 0, 0, 0, 0},
      {0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0},
      {0x66, 0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0},
  };
  while (length > 0) {
    const uint32_t size = std::min(length, kLongestNop);
    code.insert(code.end(), kNops[size - 1], kNops[size - 1] + size);
    length -= size;
  }
}

}  // namespace

void patch32(std::span<uint8_t> bytes, size_t offset, int64_t value) {
  for (size_t i = 0; i < 4; ++i) bytes[offset + i] = static_cast<uint8_t>(value >> (8 * i));
}

uint32_t Assembler::Elastic::lengthAt(uint32_t offset) const {
  if (!isJump()) return roundUp(offset, alignment) - offset;
  if (isShort) return 2;
  return condition ? 6 : 5;
}

void Assembler::reserve(size_t instructionCount) {
  constexpr size_t kUsualLength = 4;
  starts_.reserve(instructionCount);
  bytes_.reserve(kUsualLength * instructionCount);
}

void Assembler::emit(const Instruction& instruction) {
  const Encoding encoding = encode(instruction);
  for (const Operand& operand : instruction.operands) {
    if (operand.address.base == Reg::Rip) noteReference(operand.address, encoding);
  }
  starts_.push_back(static_cast<uint32_t>(bytes_.size()));
  bytes_.insert(bytes_.end(), encoding.bytes().begin(), encoding.bytes().end());
}

// An offset into the data is never negative, so those displacements are free to number the symbols' addresses.
Address Assembler::addressOf(Symbol symbol, int32_t addend) {
  namedAddresses_.push_back({.target = symbol, .addend = addend});
  return {.base = Reg::Rip, .displacement = -static_cast<int32_t>(namedAddresses_.size())};
}

void Assembler::noteReference(Address address, const Encoding& encoding) {
  if (address.displacement >= 0)
    return dataReferences_.push_back({instructionCount(), encoding.displacementOffset, address.displacement});
  Relocation relocation = namedAddresses_[static_cast<size_t>(-address.displacement) - 1];
  relocation.offset = encoding.displacementOffset;
  relocation.bytesAfter = static_cast<uint8_t>(encoding.bytes().size() - relocation.offset - sizeof(uint32_t));
  symbolReferences_.push_back({instructionCount(), relocation});
}

void Assembler::branchTo(Symbol target, Mnemonic mnemonic) {
  constexpr uint32_t kOpcodeSize = 1;
  symbolReferences_.push_back({instructionCount(), {kOpcodeSize, target}});
  emit({mnemonic, {rel(0, 4)}});
}

void Assembler::align(uint32_t bytes) {
  alignment_ = std::max(alignment_, bytes);
  add({.instruction = instructionCount(), .alignment = bytes});
}

void Assembler::add(const Elastic& elastic) {
  elastics_.push_back(elastic);
  starts_.push_back(static_cast<uint32_t>(bytes_.size()));
}

uint32_t Assembler::reserveData(size_t size, uint32_t alignment) {
  const uint32_t offset = roundUp(static_cast<uint32_t>(data_.size()), alignment);
  data_.resize(offset + size);
  alignment_ = std::max(alignment_, alignment);
  return offset;
}

Address Assembler::constant(std::span<const uint8_t> bytes, uint32_t alignment) {
  const auto [entry, isNew] = constants_.try_emplace(std::string(bytes.begin(), bytes.end()), 0);
  if (isNew || entry->second % alignment != 0) {
    entry->second = reserveData(bytes.size(), alignment);
    std::copy(bytes.begin(), bytes.end(), data_.begin() + entry->second);
  }
  return inData(entry->second);
}

Address Assembler::jumpTable(std::vector<Label> targets) {
  const uint32_t offset = reserveData(4 * targets.size(), 4);
  jumpTables_.push_back({offset, std::move(targets)});
  return inData(offset);
}

/// The offset of each instruction, then of the end, given the jumps' present lengths.
std::vector<uint32_t> Assembler::layOut() const {
  std::vector<uint32_t> offsets(starts_.size() + 1);
  auto elastic = elastics_.begin();
  uint32_t added = 0;
  for (uint32_t i = 0; i < starts_.size(); ++i) {
    offsets[i] = starts_[i] + added;
    if (elastic != elastics_.end() && elastic->instruction == i) added += (elastic++)->lengthAt(offsets[i]);
  }
  offsets.back() = static_cast<uint32_t>(bytes_.size()) + added;
  return offsets;
}

int32_t Assembler::distanceOf(const Elastic& jump, std::span<const uint32_t> offsets) const {
  require(labels_[jump.target] != kUnbound, "a jump's label was never bound");
  return static_cast<int32_t>(offsets[labels_[jump.target]] - offsets[jump.instruction + 1]);
}

// Jumps start short and only ever grow, so this ends however the padding changes, and the last round has seen every
// short jump reach. Without padding it finds the smallest layout.
std::vector<uint32_t> Assembler::relaxJumps() {
  for (int round = 0;; ++round) {
    std::vector<uint32_t> offsets = layOut();
    bool grew = false;
    for (Elastic& jump : elastics_) {
      if (!jump.isJump() || !jump.isShort) continue;
      if (round < kMaxRelaxationRounds && fits<int8_t>(distanceOf(jump, offsets))) continue;
      jump.isShort = false;
      grew = true;
    }
    if (!grew) return offsets;
  }
}

std::vector<uint8_t> Assembler::weaveInElastics(std::span<const uint32_t> offsets) const {
  std::vector<uint8_t> code;
  code.reserve(offsets.back());
  auto copied = bytes_.begin();
  for (const Elastic& elastic : elastics_) {
    const auto next = bytes_.begin() + starts_[elastic.instruction];
    code.insert(code.end(), std::exchange(copied, next), next);
    if (!elastic.isJump()) {
      appendNops(code, elastic.lengthAt(offsets[elastic.instruction]));
      continue;
    }
    const Encoding encoding = encode({elastic.condition ? Mnemonic::Jcc : Mnemonic::Jmp,
                                      {rel(distanceOf(elastic, offsets), elastic.isShort ? 1 : 4)},
                                      elastic.condition.value_or(Condition::O)});
    code.insert(code.end(), encoding.bytes().begin(), encoding.bytes().end());
  }
  code.insert(code.end(), copied, bytes_.end());
  return code;
}

void Assembler::resolveData(MachineCode& result, std::span<const uint32_t> offsets) const {
  const int64_t dataStart = result.dataOffset;
  for (const DataReference& reference : dataReferences_) {
    patch32(result.code, offsets[reference.instruction] + reference.displacementOffset,
            dataStart + reference.dataOffset - offsets[reference.instruction + 1]);
  }
  for (const JumpTable& table : jumpTables_) {
    for (size_t i = 0; i < table.targets.size(); ++i) {
      patch32(result.data, table.dataOffset + 4 * i, offsets[labels_[table.targets[i]]] - dataStart - table.dataOffset);
    }
  }
}

void Assembler::listInstructions(MachineCode& result, std::vector<uint32_t> offsets) const {
  for (const Elastic& elastic : elastics_) {
    if (elastic.isJump()) continue;
    const uint32_t length = elastic.lengthAt(offsets[elastic.instruction]);
    result.paddings.push_back({elastic.instruction, roundUp(length, kLongestNop) / kLongestNop});
  }
  offsets.pop_back();
  result.spreadOverPadding(offsets);
  // The nops of one padding have all been given its offset.
  for (size_t i = 1; i < offsets.size() && !result.paddings.empty(); ++i) {
    if (offsets[i] <= offsets[i - 1]) offsets[i] = offsets[i - 1] + kLongestNop;
  }
  result.instructionOffsets = std::move(offsets);
}

MachineCode Assembler::finish() {
  std::vector<uint32_t> offsets = relaxJumps();
  MachineCode result;
  result.code = weaveInElastics(offsets);
  result.data = std::move(data_);
  result.dataOffset = roundUp(offsets.back(), alignment_);
  result.alignment = alignment_;
  resolveData(result, offsets);
  for (const SymbolReference& reference : symbolReferences_)
    result.relocations.emplace_back(reference.relocation).offset += offsets[reference.instruction];
  listInstructions(result, std::move(offsets));
  return result;
}

}  // namespace spillway::amd64
