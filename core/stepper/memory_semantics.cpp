// Instructions whose memory operand is not simply loaded before them and stored after them.

#include <algorithm>
#include <optional>

#include "core/base/bits.h"
#include "core/stepper/bit_test.h"
#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

// The address is computed once rsp has moved.
void popToMemory(Processor& cpu, const Instruction& in) {
  const uint64_t slot = cpu.get(Reg::Rsp);
  const size_t size = in.width / 8;
  const std::optional<uint64_t> value = cpu.load(slot, size);
  if (!value) return;
  cpu.set(Reg::Rsp, slot + size);
  if (!cpu.store(cpu.addressOf(in.access), size, *value)) cpu.set(Reg::Rsp, slot);
}

// A bit's number in a register is signed, and reaches far beyond the operand.
void testBitOfString(Processor& cpu, const Instruction& in) {
  const size_t size = in.width / 8;
  const uint64_t distance = static_cast<uint64_t>(signExtend(cpu.read(in, 1), in.width) >> 3) & ~uint64_t{size - 1};
  const uint64_t address = cpu.addressAt(cpu.offsetOf(in.access) + distance, in.access);
  const std::optional<uint64_t> word = cpu.load(address, size);
  if (in.variant == KeepBit) {
    if (word) testBit(cpu, in, *word);
  } else if (word) {
    cpu.store(address, size, testBit(cpu, in, *word));
  } else {
    cpu.raise(Exception::StrayWrite, address);
  }
}

// In these, a lane is moved if the sign is set of the mask's lane, and no other can fault.

template <class Lane>
void loadPicked(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> signs = readLanes<Lane>(cpu, in, 1);
  Lanes<Lane> lanes{};
  for (size_t i = 0; i < laneCountOf<Lane>(in.operands[0]); ++i) {
    if (signs[i] >= 0) continue;
    const std::optional<uint64_t> lane = cpu.load(cpu.addressOf(in.access) + i * sizeof(Lane), sizeof(Lane));
    if (!lane) return;
    lanes[i] = static_cast<Lane>(*lane);
  }
  cpu.writeVector(in, bitCast<guest::VectorBits>(lanes));
}

template <class Lane>
void storePicked(Processor& cpu, const Instruction& in, uint64_t address, size_t source) {
  const Lanes<Lane> signs = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, source);
  for (size_t i = 0; i < laneCountOf<Lane>(in.operands[1]); ++i) {
    if (signs[i] < 0 && !cpu.store(address + i * sizeof(Lane), sizeof(Lane), static_cast<uint64_t>(lanes[i]))) return;
  }
}

template <class Lane>
void movePicked(Processor& cpu, const Instruction& in) {
  if (in.operands[0].is != Operand::Is::Memory) return loadPicked<Lane>(cpu, in);
  storePicked<Lane>(cpu, in, cpu.addressOf(in.access), 2);
}

void storePickedBytes(Processor& cpu, const Instruction& in) {
  storePicked<int8_t>(cpu, in, cpu.addressAt(cpu.get(Reg::Rdi), in.access), 0);
}

// The lanes that are not picked are kept, and the mask is cleared.
template <class Index, class Lane>
void gather(Processor& cpu, const Instruction& in) {
  const auto indexes = bitCast<Lanes<Index>>(cpu.registers.whole(in.access.index));
  const Lanes<Lane> signs = readLanes<Lane>(cpu, in, 2);
  const Lanes<Lane> kept = readLanes<Lane>(cpu, in, 0);
  const uint64_t start = cpu.offsetOf({.base = in.access.base, .displacement = in.access.displacement});
  Lanes<Lane> lanes{};
  for (size_t i = 0; i < std::min(laneCountOf<Lane>(in.operands[0]), laneCountOf<Index>(in.operands[1])); ++i) {
    const uint64_t address = cpu.addressAt(start + static_cast<uint64_t>(indexes[i]) * in.access.scale, in.access);
    const std::optional<uint64_t> lane =
        signs[i] < 0 ? cpu.load(address, sizeof(Lane)) : static_cast<uint64_t>(kept[i]);
    if (!lane) return;
    lanes[i] = static_cast<Lane>(*lane);
  }
  cpu.writeVector(in, bitCast<guest::VectorBits>(lanes));
  cpu.setVector(in.operands[2].number, {});
}

bool isOnBitString(const decode::Decoded& decoded) { return isStore(decoded) && !hasImmediate(decoded); }

constexpr Semantics kMemorySemantics[] = {
    {ZYDIS_MNEMONIC_POP, popToMemory, 1, 0, isStore},
    {ZYDIS_MNEMONIC_BT, testBitOfString, 2, KeepBit, isOnBitString},
    {ZYDIS_MNEMONIC_BTS, testBitOfString, 2, SetBit, isOnBitString},
    {ZYDIS_MNEMONIC_BTR, testBitOfString, 2, ResetBit, isOnBitString},
    {ZYDIS_MNEMONIC_BTC, testBitOfString, 2, ComplementBit, isOnBitString},
    {ZYDIS_MNEMONIC_VMASKMOVPS, movePicked<int32_t>, 3},
    {ZYDIS_MNEMONIC_VMASKMOVPD, movePicked<int64_t>, 3},
    {ZYDIS_MNEMONIC_VPMASKMOVD, movePicked<int32_t>, 3},
    {ZYDIS_MNEMONIC_VPMASKMOVQ, movePicked<int64_t>, 3},
    SPILLWAY_SSE_AND_AVX(MASKMOVDQU, storePickedBytes, 2),
    {ZYDIS_MNEMONIC_VPGATHERDD, gather<int32_t, int32_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VPGATHERDQ, gather<int32_t, int64_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VPGATHERQD, gather<int64_t, int32_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VPGATHERQQ, gather<int64_t, int64_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VGATHERDPS, gather<int32_t, int32_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VGATHERDPD, gather<int32_t, int64_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VGATHERQPS, gather<int64_t, int32_t>, 3, 0, isNotEvex},
    {ZYDIS_MNEMONIC_VGATHERQPD, gather<int64_t, int64_t>, 3, 0, isNotEvex},
};

}  // namespace

std::span<const Semantics> memorySemantics() { return kMemorySemantics; }

}  // namespace spillway::stepper
