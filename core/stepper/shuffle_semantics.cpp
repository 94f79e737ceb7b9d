// What moves lanes about and computes nothing. Most of it stays within each 16 bytes, as if a wide register were
// several xmm registers side by side.

#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// The variant says whether it takes the upper 8 of each 16 bytes.
template <class Lane>
void interleave(Processor& cpu, const Instruction& in) {
  constexpr size_t kPerPart = 16 / sizeof(Lane);
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  const size_t first = in.variant * kPerPart / 2;
  writeEachLane<Lane>(
      cpu, in, [&](size_t i) { return (i % 2 == 0 ? a : b)[i / kPerPart * kPerPart + first + i % kPerPart / 2]; });
}

/// Both lanes of each pair get the one that the variant says.
template <class Lane>
void duplicateLanes(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 1);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return lanes[i / 2 * 2 + in.variant]; });
}

void shiftBytesLeft(Processor& cpu, const Instruction& in) {
  const Lanes<uint8_t> bytes = readLanes<uint8_t>(cpu, in, 1);
  const size_t count = in.immediate & 0xff;
  writeEachLane<uint8_t>(cpu, in, [&](size_t i) { return i % 16 >= count ? bytes[i - count] : 0; });
}

// The first source lies above the second, and the two are shifted right as one.
void alignBytes(Processor& cpu, const Instruction& in) {
  const Lanes<uint8_t> high = readLanes<uint8_t>(cpu, in, 1);
  const Lanes<uint8_t> low = readLanes<uint8_t>(cpu, in, 2);
  writeEachLane<uint8_t>(cpu, in, [&](size_t i) {
    const size_t place = i % 16 + (in.immediate & 0xff);
    return place < 32 ? (place < 16 ? low : high)[i / 16 * 16 + place % 16] : 0;
  });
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

/// The variant says whether it is the upper four of each eight. The others stay.
void shuffleWords(Processor& cpu, const Instruction& in) {
  const Lanes<uint16_t> words = readLanes<uint16_t>(cpu, in, 1);
  writeEachLane<uint16_t>(cpu, in, [&](size_t i) { return words[i / 4 % 2 == in.variant ? pickedOfFour(in, i) : i]; });
}

void shuffleSingles(Processor& cpu, const Instruction& in) {
  const Lanes<uint32_t> a = readLanes<uint32_t>(cpu, in, 1);
  const Lanes<uint32_t> b = readLanes<uint32_t>(cpu, in, 2);
  writeEachLane<uint32_t>(cpu, in, [&](size_t i) { return (i % 4 < 2 ? a : b)[pickedOfFour(in, i)]; });
}

/// The variant is the operand that the odd lanes come from.
void shuffleDoubles(Processor& cpu, const Instruction& in) {
  const Lanes<uint64_t> a = readLanes<uint64_t>(cpu, in, 1);
  const Lanes<uint64_t> b = readLanes<uint64_t>(cpu, in, in.variant);
  writeEachLane<uint64_t>(cpu, in, [&](size_t i) { return (i % 2 == 0 ? a : b)[i / 2 * 2 + (in.immediate >> i & 1)]; });
}

// The indexes come first, and reach all of the register.
template <class Lane>
void permute(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> indexes = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return lanes[indexes[i] % laneCountOf<Lane>(in.operands[0])]; });
}

// The indexes come last. A double's is in its bit 1.
template <class Lane>
void permuteWithinParts(Processor& cpu, const Instruction& in) {
  constexpr size_t kPerPart = 16 / sizeof(Lane);
  const Lanes<Lane> lanes = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> indexes = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in,
                      [&](size_t i) { return lanes[i / kPerPart * kPerPart + indexes[i] % 4 * kPerPart / 4]; });
}

// z0 sh, for each half of the result: whether it is cleared, and else the source and the half of that.
void permuteHalves(Processor& cpu, const Instruction& in) {
  const Lanes<uint64_t> a = readLanes<uint64_t>(cpu, in, 1);
  const Lanes<uint64_t> b = readLanes<uint64_t>(cpu, in, 2);
  writeEachLane<uint64_t>(cpu, in, [&](size_t i) {
    const size_t control = in.immediate >> 4 * (i / 2) & 15;
    return (control & 8) != 0 ? 0 : ((control & 2) == 0 ? a : b)[control % 2 * 2 + i % 2];
  });
}

// SSE finds the signs in xmm0.
template <class Lane>
void blendBySigns(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  const auto signs = bitCast<Lanes<Lane>>(cpu.registers.vector[in.isLegacy ? 0 : in.operands[3].number]);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return signs[i] < 0 ? b[i] : a[i]; });
}

template <class Lane>
void blendByImmediate(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return (in.immediate >> i % 8 & 1) != 0 ? b[i] : a[i]; });
}

// It is a masked move of the second source, that keeps the first source's lanes in place of the result's.
template <class Lane>
void blendByMask(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> picked = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(
      cpu, in, [&](size_t i) { return picked[i]; }, 1);
}

constexpr Semantics kShuffleSemantics[] = {
    {ZYDIS_MNEMONIC_VPBLENDMB, blendByMask<uint8_t>, 3},
    {ZYDIS_MNEMONIC_VPBLENDMW, blendByMask<uint16_t>, 3},
    {ZYDIS_MNEMONIC_VPBLENDMD, blendByMask<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VPBLENDMQ, blendByMask<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VBLENDMPS, blendByMask<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VBLENDMPD, blendByMask<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VPERMW, permute<uint16_t>, 3},
    {ZYDIS_MNEMONIC_VPERMD, permute<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VPERMQ, shuffleFours<uint64_t>, 3, 0, hasImmediate},
    SPILLWAY_SSE_AND_AVX(PSRLDQ, shiftBytesRight, 3),
    SPILLWAY_SSE_AND_AVX(PSHUFB, shuffleBytes, 3),
    SPILLWAY_SSE_AND_AVX(PSHUFD, shuffleFours<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(SHUFPS, shuffleSingles, 4),
    SPILLWAY_SSE_AND_AVX(SHUFPD, shuffleDoubles, 4, 2),
    SPILLWAY_SSE_AND_AVX(PUNPCKLBW, interleave<uint8_t>, 3, 0),
    SPILLWAY_SSE_AND_AVX(PUNPCKLWD, interleave<uint16_t>, 3, 0),
    SPILLWAY_SSE_AND_AVX(PUNPCKLDQ, interleave<uint32_t>, 3, 0),
    SPILLWAY_SSE_AND_AVX(PUNPCKLQDQ, interleave<uint64_t>, 3, 0),
    SPILLWAY_SSE_AND_AVX(UNPCKLPS, interleave<uint32_t>, 3, 0),
    SPILLWAY_SSE_AND_AVX(UNPCKLPD, interleave<uint64_t>, 3, 0),
    SPILLWAY_SSE_AND_AVX(PUNPCKHBW, interleave<uint8_t>, 3, 1),
    SPILLWAY_SSE_AND_AVX(PUNPCKHWD, interleave<uint16_t>, 3, 1),
    SPILLWAY_SSE_AND_AVX(PUNPCKHDQ, interleave<uint32_t>, 3, 1),
    SPILLWAY_SSE_AND_AVX(PUNPCKHQDQ, interleave<uint64_t>, 3, 1),
    SPILLWAY_SSE_AND_AVX(UNPCKHPS, interleave<uint32_t>, 3, 1),
    SPILLWAY_SSE_AND_AVX(UNPCKHPD, interleave<uint64_t>, 3, 1),
    SPILLWAY_SSE_AND_AVX(MOVSLDUP, duplicateLanes<uint32_t>, 2, 0),
    SPILLWAY_SSE_AND_AVX(MOVSHDUP, duplicateLanes<uint32_t>, 2, 1),
    SPILLWAY_SSE_AND_AVX(MOVDDUP, duplicateLanes<uint64_t>, 2, 0),
    SPILLWAY_SSE_AND_AVX(PSLLDQ, shiftBytesLeft, 3),
    SPILLWAY_SSE_AND_AVX(PALIGNR, alignBytes, 4),
    SPILLWAY_SSE_AND_AVX(PSHUFLW, shuffleWords, 3, 0),
    SPILLWAY_SSE_AND_AVX(PSHUFHW, shuffleWords, 3, 1),
    SPILLWAY_SSE_AND_AVX(PBLENDW, blendByImmediate<uint16_t>, 4),
    SPILLWAY_SSE_AND_AVX(BLENDPS, blendByImmediate<uint32_t>, 4),
    SPILLWAY_SSE_AND_AVX(BLENDPD, blendByImmediate<uint64_t>, 4),
    {ZYDIS_MNEMONIC_VPBLENDD, blendByImmediate<uint32_t>, 4},
    {ZYDIS_MNEMONIC_PBLENDVB, blendBySigns<int8_t>, 3},
    {ZYDIS_MNEMONIC_BLENDVPS, blendBySigns<int32_t>, 3},
    {ZYDIS_MNEMONIC_BLENDVPD, blendBySigns<int64_t>, 3},
    {ZYDIS_MNEMONIC_VPBLENDVB, blendBySigns<int8_t>, 4},
    {ZYDIS_MNEMONIC_VBLENDVPS, blendBySigns<int32_t>, 4},
    {ZYDIS_MNEMONIC_VBLENDVPD, blendBySigns<int64_t>, 4},
    {ZYDIS_MNEMONIC_VPERMPS, permute<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VPERMPD, shuffleFours<uint64_t>, 3, 0, hasImmediate},
    {ZYDIS_MNEMONIC_VPERMILPS, shuffleFours<uint32_t>, 3, 0, hasImmediate},
    {ZYDIS_MNEMONIC_VPERMILPD, shuffleDoubles, 3, 1, hasImmediate},
    {ZYDIS_MNEMONIC_VPERMILPS, permuteWithinParts<uint32_t>, 3},
    {ZYDIS_MNEMONIC_VPERMILPD, permuteWithinParts<uint64_t>, 3},
    {ZYDIS_MNEMONIC_VPERM2F128, permuteHalves, 4},
    {ZYDIS_MNEMONIC_VPERM2I128, permuteHalves, 4},
};

}  // namespace

std::span<const Semantics> shuffleSemantics() { return kShuffleSemantics; }

}  // namespace spillway::stepper
