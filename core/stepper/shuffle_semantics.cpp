// What moves lanes about and computes nothing. Most of it stays within each 16 bytes, as if a wide register were
// several xmm registers side by side.

#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

void moveVector(Processor& cpu, const Instruction& in) {
  if (in.mask == 0) return cpu.writeVector(in, cpu.readVector(in.operands[1]));
  const Lanes<uint32_t> source = readLanes<uint32_t>(cpu, in, 1);
  writeEachLane<uint32_t>(cpu, in, [&](size_t i) { return source[i]; });
}

// It leaves registers 16 to 31 alone, since no SSE instruction can wait on those.
void zeroUpperHalves(Processor& cpu, const Instruction&) {
  for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) {
    guest::VectorBits& bits = cpu.registers.vector[numberOf(reg)];
    bits = {bits[0], bits[1]};
  }
}

template <class Lane>
void broadcast(Processor& cpu, const Instruction& in) {
  const uint64_t value = cpu.read(in, 1);
  writeEachLane<Lane>(cpu, in, [&](size_t) { return value; });
}

template <class Lane>
size_t namedLane(const Instruction& in) {
  return in.immediate % (16 / sizeof(Lane));
}

template <class Lane>
void extractLane(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], readLanes<Lane>(cpu, in, 1)[namedLane<Lane>(in)]);
}

template <class Lane>
void insertLane(Processor& cpu, const Instruction& in) {
  Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 1);
  lanes[namedLane<Lane>(in)] = static_cast<Lane>(cpu.read(in, 2));
  cpu.writeVector(in, bitCast<guest::VectorBits>(lanes));
}

// ss dd zzzz: the lane of the source, if that is a register; that of the result; those to be cleared.
void insertSingle(Processor& cpu, const Instruction& in) {
  const size_t from = in.operands[2].is == Operand::Is::Memory ? 0 : in.immediate >> 6 & 3;
  Lanes<uint32_t> lanes = readLanes<uint32_t>(cpu, in, 1);
  lanes[in.immediate >> 4 & 3] = readLanes<uint32_t>(cpu, in, 2)[from];
  writeEachLane<uint32_t>(cpu, in, [&](size_t i) { return (in.immediate >> i & 1) != 0 ? 0 : lanes[i]; });
}

template <class Lane>
void extractPart(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> whole = readLanes<Lane>(cpu, in, 1);
  const size_t first = in.immediate * laneCountOf<Lane>(in.operands[0]) % laneCountOf<Lane>(in.operands[1]);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return whole[first + i]; });
}

template <class Lane>
void insertPart(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> whole = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> part = readLanes<Lane>(cpu, in, 2);
  const size_t count = laneCountOf<Lane>(in.operands[2]);
  const size_t place = in.immediate % (in.operands[0].size / in.operands[2].size);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return i / count == place ? part[i % count] : whole[i]; });
}

template <class Lane>
void interleaveLow(Processor& cpu, const Instruction& in) {
  constexpr size_t kPerPart = 16 / sizeof(Lane);
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in,
                      [&](size_t i) { return (i % 2 == 0 ? a : b)[i / kPerPart * kPerPart + i % kPerPart / 2]; });
}

void shiftBytesRight(Processor& cpu, const Instruction& in) {
  const Lanes<uint8_t> bytes = readLanes<uint8_t>(cpu, in, 1);
  const size_t count = in.immediate & 0xff;
  writeEachLane<uint8_t>(cpu, in, [&](size_t i) { return i % 16 + count < 16 ? bytes[i + count] : 0; });
}

// An index with its sign set gives zero.
void shuffleBytes(Processor& cpu, const Instruction& in) {
  const Lanes<uint8_t> bytes = readLanes<uint8_t>(cpu, in, 1);
  const Lanes<int8_t> indexes = readLanes<int8_t>(cpu, in, 2);
  writeEachLane<uint8_t>(cpu, in, [&](size_t i) { return indexes[i] < 0 ? 0 : bytes[i / 16 * 16 + indexes[i] % 16]; });
}

/// Where a lane comes from, when each two bits of the immediate pick one of its own group of four.
size_t pickedOfFour(const Instruction& in, size_t lane) { return lane / 4 * 4 + (in.immediate >> 2 * (lane % 4) & 3); }

template <class Lane>
void shuffleFours(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 1);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return lanes[pickedOfFour(in, i)]; });
}

void shuffleSingles(Processor& cpu, const Instruction& in) {
  const Lanes<uint32_t> a = readLanes<uint32_t>(cpu, in, 1);
  const Lanes<uint32_t> b = readLanes<uint32_t>(cpu, in, 2);
  writeEachLane<uint32_t>(cpu, in, [&](size_t i) { return (i % 4 < 2 ? a : b)[pickedOfFour(in, i)]; });
}

void shuffleDoubles(Processor& cpu, const Instruction& in) {
  const Lanes<uint64_t> a = readLanes<uint64_t>(cpu, in, 1);
  const Lanes<uint64_t> b = readLanes<uint64_t>(cpu, in, 2);
  writeEachLane<uint64_t>(cpu, in, [&](size_t i) { return (i % 2 == 0 ? a : b)[i / 2 * 2 + (in.immediate >> i & 1)]; });
}

// The indexes come first, and reach all of the register.
template <class Lane>
void permute(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> indexes = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return lanes[indexes[i] % laneCountOf<Lane>(in.operands[0])]; });
}

void blendBySigns(Processor& cpu, const Instruction& in) {
  const Lanes<uint8_t> a = readLanes<uint8_t>(cpu, in, 1);
  const Lanes<uint8_t> b = readLanes<uint8_t>(cpu, in, 2);
  const Lanes<int8_t> signs = readLanes<int8_t>(cpu, in, 3);
  writeEachLane<uint8_t>(cpu, in, [&](size_t i) { return signs[i] < 0 ? b[i] : a[i]; });
}

// It is a masked move of the second source, that keeps the first source's lanes in place of the result's.
template <class Lane>
void blendByMask(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> picked = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(
      cpu, in, [&](size_t i) { return picked[i]; }, 1);
}

bool hasImmediate(const decode::Decoded& decoded) {
  return decoded.operandOfType(ZYDIS_OPERAND_TYPE_IMMEDIATE) != nullptr;
}

constexpr Semantics kShuffleSemantics[] = {
    SPILLWAY_SSE_AND_AVX(MOVAPS, moveVector, 2),
    SPILLWAY_SSE_AND_AVX(MOVUPS, moveVector, 2),
    {ZYDIS_MNEMONIC_VZEROUPPER, zeroUpperHalves, 0},
    {ZYDIS_MNEMONIC_VPBROADCASTB, broadcast<uint8_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRB, extractLane<uint8_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRB, insertLane<uint8_t>, 4),
    {ZYDIS_MNEMONIC_VPBLENDMB, blendByMask<uint8_t>, 3},
    {ZYDIS_MNEMONIC_VPBROADCASTW, broadcast<uint16_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRW, extractLane<uint16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRW, insertLane<uint16_t>, 4),
    {ZYDIS_MNEMONIC_VPBLENDMW, blendByMask<uint16_t>, 3},
    {ZYDIS_MNEMONIC_VPBROADCASTD, broadcast<uint32_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRD, extractLane<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRD, insertLane<uint32_t>, 4),
    {ZYDIS_MNEMONIC_VPBLENDMD, blendByMask<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VPBROADCASTQ, broadcast<uint64_t>, 2},
    SPILLWAY_SSE_AND_AVX(PEXTRQ, extractLane<uint64_t>, 3),
    SPILLWAY_SSE_AND_AVX(PINSRQ, insertLane<uint64_t>, 4),
    {ZYDIS_MNEMONIC_VPBLENDMQ, blendByMask<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VBROADCASTSS, broadcast<uint32_t>, 2},
    {ZYDIS_MNEMONIC_VBROADCASTSD, broadcast<uint64_t>, 2},
    {ZYDIS_MNEMONIC_VBLENDMPS, blendByMask<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VBLENDMPD, blendByMask<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VPBLENDVB, blendBySigns, 4},
    {ZYDIS_MNEMONIC_VEXTRACTI128, extractPart<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VEXTRACTI32X4, extractPart<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VEXTRACTI64X4, extractPart<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VINSERTI128, insertPart<uint32_t>, 4},
    {ZYDIS_MNEMONIC_VINSERTI32X4, insertPart<uint32_t>, 4},
    {ZYDIS_MNEMONIC_VINSERTI64X4, insertPart<uint64_t>, 4},
    {ZYDIS_MNEMONIC_VPERMW, permute<uint16_t>, 3},
    {ZYDIS_MNEMONIC_VPERMD, permute<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VPERMQ, shuffleFours<uint64_t>, 3, hasImmediate},
    SPILLWAY_SSE_AND_AVX(INSERTPS, insertSingle, 4),
    SPILLWAY_SSE_AND_AVX(PUNPCKLDQ, interleaveLow<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PUNPCKLQDQ, interleaveLow<uint64_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLDQ, shiftBytesRight, 3),
    SPILLWAY_SSE_AND_AVX(PSHUFB, shuffleBytes, 3),
    SPILLWAY_SSE_AND_AVX(PSHUFD, shuffleFours<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(SHUFPS, shuffleSingles, 4),
    SPILLWAY_SSE_AND_AVX(SHUFPD, shuffleDoubles, 4),
};

}  // namespace

std::span<const Semantics> shuffleSemantics() { return kShuffleSemantics; }

}  // namespace spillway::stepper
