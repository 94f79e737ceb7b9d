#include "core/amd64/assembler.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/check.h"

namespace spillway::amd64 {
namespace {

// Growing one jump can put the next out of reach, and a contrived chain of them would need a round each.
constexpr int kMaxRelaxationRounds = 32;

Address inData(uint32_t offset) { return {.base = Reg::Rip, .displacement = static_cast<int32_t>(offset)}; }

}  // namespace

void patch32(std::span<uint8_t> bytes, size_t offset, int64_t value) {
  for (size_t i = 0; i < 4; ++i) bytes[offset + i] = static_cast<uint8_t>(value >> (8 * i));
}

uint32_t Assembler::Jump::length() const {
  if (isShort) return 2;
  return condition ? 6 : 5;
}

void Assembler::emit(const Instruction& instruction) {
  const Encoding encoding = encode(instruction);
  for (const Operand& operand : instruction.operands) {
    if (operand.address.base != Reg::Rip) continue;
    dataReferences_.push_back({instructionCount(), encoding.displacementOffset, operand.address.displacement});
  }
  starts_.push_back(static_cast<uint32_t>(bytes_.size()));
  bytes_.insert(bytes_.end(), encoding.bytes().begin(), encoding.bytes().end());
}

void Assembler::call(uint32_t callee) {
  calls_.push_back({instructionCount(), callee});
  emit({Mnemonic::Call, {rel(0, 4)}});
}

void Assembler::addJump(Label target, std::optional<Condition> condition) {
  jumps_.push_back({instructionCount(), target, condition});
  starts_.push_back(static_cast<uint32_t>(bytes_.size()));
}

uint32_t Assembler::reserveData(size_t size, uint32_t alignment) {
  const uint32_t offset = roundUp(static_cast<uint32_t>(data_.size()), alignment);
  data_.resize(offset + size);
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
  auto jump = jumps_.begin();
  uint32_t jumpBytes = 0;
  for (uint32_t i = 0; i < starts_.size(); ++i) {
    offsets[i] = starts_[i] + jumpBytes;
    if (jump != jumps_.end() && jump->instruction == i) jumpBytes += (jump++)->length();
  }
  offsets.back() = static_cast<uint32_t>(bytes_.size()) + jumpBytes;
  return offsets;
}

int32_t Assembler::distanceOf(const Jump& jump, std::span<const uint32_t> offsets) const {
  require(labels_[jump.target] != kUnbound, "a jump's label was never bound");
  return static_cast<int32_t>(offsets[labels_[jump.target]] - offsets[jump.instruction + 1]);
}

// Jumps start short and only ever grow, so this finds the smallest layout.
std::vector<uint32_t> Assembler::relaxJumps() {
  for (int round = 0;; ++round) {
    std::vector<uint32_t> offsets = layOut();
    bool grew = false;
    for (Jump& jump : jumps_) {
      if (!jump.isShort || (round < kMaxRelaxationRounds && fits<int8_t>(distanceOf(jump, offsets)))) continue;
      jump.isShort = false;
      grew = true;
    }
    if (!grew) return offsets;
  }
}

std::vector<uint8_t> Assembler::weaveInJumps(std::span<const uint32_t> offsets) const {
  std::vector<uint8_t> code;
  code.reserve(offsets.back());
  auto copied = bytes_.begin();
  for (const Jump& jump : jumps_) {
    const auto next = bytes_.begin() + starts_[jump.instruction];
    code.insert(code.end(), std::exchange(copied, next), next);
    const Encoding encoding = encode({jump.condition ? Mnemonic::Jcc : Mnemonic::Jmp,
                                      {rel(distanceOf(jump, offsets), jump.isShort ? 1 : 4)},
                                      jump.condition.value_or(Condition::O)});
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

MachineCode Assembler::finish() {
  std::vector<uint32_t> offsets = relaxJumps();
  MachineCode result;
  result.code = weaveInJumps(offsets);
  result.data = std::move(data_);
  result.dataOffset = roundUp(offsets.back(), kAlignment);
  resolveData(result, offsets);
  for (const Call& call : calls_) result.calls.push_back({offsets[call.instruction + 1], call.callee});
  offsets.pop_back();
  result.instructionOffsets = std::move(offsets);
  return result;
}

}  // namespace spillway::amd64
