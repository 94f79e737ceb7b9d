// Arithmetic, logic, shifts and comparisons on lanes of integers.

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <type_traits>

#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// C++ would promote narrow lanes to `int`, where a product can overflow.
template <class Operation>
struct Wrapping {
  uint64_t operator()(uint64_t a, uint64_t b) const { return Operation()(a, b); }
};

template <class Operation>
struct Saturating {
  template <class Lane>
  Lane operator()(Lane a, Lane b) const {
    return saturated<Lane>(Operation()(a, b));
  }
};

struct Least {
  template <class Lane>
  Lane operator()(Lane a, Lane b) const {
    return std::min(a, b);
  }
};

struct Greatest {
  template <class Lane>
  Lane operator()(Lane a, Lane b) const {
    return std::max(a, b);
  }
};

struct AndNot {
  uint64_t operator()(uint64_t a, uint64_t b) const { return ~a & b; }
};

struct ProductOfLowHalves {
  uint64_t operator()(uint64_t a, uint64_t b) const { return zeroExtend(a, 32) * zeroExtend(b, 32); }
};

struct SignedProductOfLowHalves {
  int64_t operator()(uint64_t a, uint64_t b) const { return signExtend(a, 32) * signExtend(b, 32); }
};

struct HighHalfOfProduct {
  int64_t operator()(int64_t a, int64_t b) const { return a * b >> 16; }
};

/// Of two fractions of 15 bits.
struct RoundedProduct {
  int64_t operator()(int64_t a, int64_t b) const { return (a * b + 0x4000) >> 15; }
};

struct Average {
  uint64_t operator()(uint64_t a, uint64_t b) const { return (a + b + 1) / 2; }
};

struct TimesSign {
  int64_t operator()(int64_t a, int64_t b) const { return a * std::clamp<int64_t>(b, -1, 1); }
};

struct SumOfWordProducts {
  int64_t operator()(uint64_t a, uint64_t b) const {
    return signExtend(a, 16) * signExtend(b, 16) + signExtend(a >> 16, 16) * signExtend(b >> 16, 16);
  }
};

/// The first source's bytes are unsigned, and the second's signed.
struct SumOfByteProducts {
  int16_t operator()(int64_t a, uint64_t b) const {
    return saturated<int16_t>((a & 0xff) * signExtend(b, 8) + (a >> 8) * signExtend(b >> 8, 8));
  }
};

// Unlike a scalar's, the count of a shift is not reduced: all of its bits count.

struct ShiftedLeft {
  uint64_t operator()(uint64_t a, uint64_t count) const { return count < 64 ? a << count : 0; }
};

struct ShiftedRight {
  uint64_t operator()(uint64_t a, uint64_t count) const { return count < 64 ? a >> count : 0; }
};

struct ShiftedRightSigned {
  int64_t operator()(int64_t a, uint64_t count) const { return a >> std::min<uint64_t>(count, 63); }
};

struct SumOfDifferences {
  uint64_t operator()(uint64_t a, uint64_t b) const {
    uint64_t sum = 0;
    for (unsigned shift = 0; shift < 64; shift += 8) {
      sum += std::abs(static_cast<uint8_t>(a >> shift) - static_cast<uint8_t>(b >> shift));
    }
    return sum;
  }
};

template <class Lane, class Operation>
void combineLanes(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return Operation()(a[i], b[i]); });
}

template <class Lane, class Operation>
void combinePairs(Processor& cpu, const Instruction& in) {
  combineNeighbours<Lane>(cpu, in, Operation());
}

// Four bytes of the second source are slid along the first. For each 16 bytes, three bits of the immediate say which
// four, and from where.
void slideDifferences(Processor& cpu, const Instruction& in) {
  const Lanes<uint8_t> a = readLanes<uint8_t>(cpu, in, 1);
  const Lanes<uint8_t> b = readLanes<uint8_t>(cpu, in, 2);
  writeEachLane<uint16_t>(cpu, in, [&](size_t i) {
    const size_t part = i / 8;
    const size_t control = in.immediate >> 3 * part & 7;
    int sum = 0;
    for (size_t j = 16 * part; j < 16 * part + 4; ++j)
      sum += std::abs(a[j + (control & 4) + i % 8] - b[j + 4 * (control & 3)]);
    return sum;
  });
}

/// Gives the least word, and above it its first place.
void findLeastWord(Processor& cpu, const Instruction& in) {
  const Lanes<uint16_t> words = readLanes<uint16_t>(cpu, in, 1);
  const auto least = std::min_element(words.begin(), words.begin() + 8);
  cpu.writeXmm(in, *least | static_cast<uint64_t>(least - words.begin()) << 16, 0);
}

/// Only the bits in `Counted` of each 64 take part.
template <uint64_t Counted>
void testVectors(Processor& cpu, const Instruction& in) {
  const guest::VectorBits& a = cpu.readVector(in.operands[0]);
  const guest::VectorBits& b = cpu.readVector(in.operands[1]);
  uint64_t inBoth = 0;
  uint64_t onlyInSecond = 0;
  for (size_t i = 0; i < laneCountOf<uint64_t>(in.operands[0]); ++i) {
    inBoth |= a[i] & b[i];
    onlyInSecond |= ~a[i] & b[i];
  }
  cpu.setFlags(flagIf((inBoth & Counted) == 0, kZero) | flagIf((onlyInSecond & Counted) == 0, kCarry));
}

template <class Lane>
void absolute(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  writeEachLane<Lane>(cpu, in, [&](size_t i) {
    const auto bits = static_cast<uint64_t>(a[i]);
    return a[i] < 0 ? -bits : bits;
  });
}

// The immediate is a truth table. The first operand's bit is the highest of the three that index it.
void ternaryLogic(Processor& cpu, const Instruction& in) {
  const Lanes<uint32_t> a = readLanes<uint32_t>(cpu, in, 0);
  const Lanes<uint32_t> b = readLanes<uint32_t>(cpu, in, 1);
  const Lanes<uint32_t> c = readLanes<uint32_t>(cpu, in, 2);
  writeEachLane<uint32_t>(cpu, in, [&](size_t i) {
    uint32_t result = 0;
    for (unsigned row = 0; row < 8; ++row) {
      if ((in.immediate >> row & 1) == 0) continue;
      result |= ((row & 4) != 0 ? a[i] : ~a[i]) & ((row & 2) != 0 ? b[i] : ~b[i]) & ((row & 1) != 0 ? c[i] : ~c[i]);
    }
    return result;
  });
}

/// The one count for all the lanes.
uint64_t shiftCount(const Processor& cpu, const Instruction& in) {
  return in.operands[2].is == Operand::Is::Immediate ? in.immediate & 0xff : cpu.readVector(in.operands[2])[0];
}

template <class Lane>
void shiftLanesLeft(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const uint64_t count = shiftCount(cpu, in);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return count < 8 * sizeof(Lane) ? uint64_t{a[i]} << count : 0; });
}

template <class Lane>
void shiftLanesRight(Processor& cpu, const Instruction& in) {
  constexpr uint64_t kLongest = 8 * sizeof(Lane) - 1;
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const uint64_t count = shiftCount(cpu, in);
  const bool clears = count > kLongest && std::is_unsigned_v<Lane>;
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return clears ? 0 : a[i] >> std::min(count, kLongest); });
}

template <class Lane, class Relation>
void compareLanes(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeTruths<Lane>(cpu, in, [&](size_t i) { return Relation()(a[i], b[i]); });
}

// Bit 2 of the predicate negates it.
template <class Lane>
void compareByPredicate(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeTruths<Lane>(cpu, in, [&](size_t i) {
    const std::array<bool, 4> relations = {a[i] == b[i], a[i] < b[i], a[i] <= b[i], false};
    return relations[in.immediate & 3] != ((in.immediate & 4) != 0);
  });
}

constexpr Semantics kPackedSemantics[] = {
    SPILLWAY_SSE_AND_AVX(PADDB, combineLanes<uint8_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDW, combineLanes<uint16_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDD, combineLanes<uint32_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDQ, combineLanes<uint64_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBB, combineLanes<uint8_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBW, combineLanes<uint16_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBD, combineLanes<uint32_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBQ, combineLanes<uint64_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDSB, combineLanes<int8_t, Saturating<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDSW, combineLanes<int16_t, Saturating<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDUSB, combineLanes<uint8_t, Saturating<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDUSW, combineLanes<uint16_t, Saturating<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBSB, combineLanes<int8_t, Saturating<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBSW, combineLanes<int16_t, Saturating<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBUSB, combineLanes<uint8_t, Saturating<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBUSW, combineLanes<uint16_t, Saturating<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PMULLW, combineLanes<uint16_t, Wrapping<std::multiplies<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PMULLD, combineLanes<uint32_t, Wrapping<std::multiplies<>>>, 3),
    {ZYDIS_MNEMONIC_VPMULLQ, combineLanes<uint64_t, Wrapping<std::multiplies<>>>, 3},
    SPILLWAY_SSE_AND_AVX(PMULUDQ, combineLanes<uint64_t, ProductOfLowHalves>, 3),
    SPILLWAY_SSE_AND_AVX(PSADBW, combineLanes<uint64_t, SumOfDifferences>, 3),
    SPILLWAY_SSE_AND_AVX(PABSB, absolute<int8_t>, 2),
    SPILLWAY_SSE_AND_AVX(PABSW, absolute<int16_t>, 2),
    SPILLWAY_SSE_AND_AVX(PABSD, absolute<int32_t>, 2),
    {ZYDIS_MNEMONIC_VPABSQ, absolute<int64_t>, 2},
    SPILLWAY_SSE_AND_AVX(PMINSB, combineLanes<int8_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINSW, combineLanes<int16_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINSD, combineLanes<int32_t, Least>, 3),
    {ZYDIS_MNEMONIC_VPMINSQ, combineLanes<int64_t, Least>, 3},
    SPILLWAY_SSE_AND_AVX(PMINUB, combineLanes<uint8_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINUW, combineLanes<uint16_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINUD, combineLanes<uint32_t, Least>, 3),
    {ZYDIS_MNEMONIC_VPMINUQ, combineLanes<uint64_t, Least>, 3},
    SPILLWAY_SSE_AND_AVX(PMAXSB, combineLanes<int8_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXSW, combineLanes<int16_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXSD, combineLanes<int32_t, Greatest>, 3),
    {ZYDIS_MNEMONIC_VPMAXSQ, combineLanes<int64_t, Greatest>, 3},
    SPILLWAY_SSE_AND_AVX(PMAXUB, combineLanes<uint8_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXUW, combineLanes<uint16_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXUD, combineLanes<uint32_t, Greatest>, 3),
    {ZYDIS_MNEMONIC_VPMAXUQ, combineLanes<uint64_t, Greatest>, 3},
    SPILLWAY_SSE_AND_AVX(ANDPS, combineLanes<uint32_t, std::bit_and<>>, 3),
    SPILLWAY_SSE_AND_AVX(ANDPD, combineLanes<uint64_t, std::bit_and<>>, 3),
    SPILLWAY_SSE_AND_AVX(PAND, combineLanes<uint64_t, std::bit_and<>>, 3),
    {ZYDIS_MNEMONIC_VPANDD, combineLanes<uint32_t, std::bit_and<>>, 3},
    {ZYDIS_MNEMONIC_VPANDQ, combineLanes<uint64_t, std::bit_and<>>, 3},
    SPILLWAY_SSE_AND_AVX(ORPS, combineLanes<uint32_t, std::bit_or<>>, 3),
    SPILLWAY_SSE_AND_AVX(ORPD, combineLanes<uint64_t, std::bit_or<>>, 3),
    SPILLWAY_SSE_AND_AVX(POR, combineLanes<uint64_t, std::bit_or<>>, 3),
    {ZYDIS_MNEMONIC_VPORD, combineLanes<uint32_t, std::bit_or<>>, 3},
    {ZYDIS_MNEMONIC_VPORQ, combineLanes<uint64_t, std::bit_or<>>, 3},
    SPILLWAY_SSE_AND_AVX(XORPS, combineLanes<uint32_t, std::bit_xor<>>, 3),
    SPILLWAY_SSE_AND_AVX(XORPD, combineLanes<uint64_t, std::bit_xor<>>, 3),
    SPILLWAY_SSE_AND_AVX(PXOR, combineLanes<uint64_t, std::bit_xor<>>, 3),
    {ZYDIS_MNEMONIC_VPXORD, combineLanes<uint32_t, std::bit_xor<>>, 3},
    {ZYDIS_MNEMONIC_VPXORQ, combineLanes<uint64_t, std::bit_xor<>>, 3},
    SPILLWAY_SSE_AND_AVX(PANDN, combineLanes<uint64_t, AndNot>, 3),
    {ZYDIS_MNEMONIC_VPANDND, combineLanes<uint32_t, AndNot>, 3},
    {ZYDIS_MNEMONIC_VPTERNLOGD, ternaryLogic, 4},
    SPILLWAY_SSE_AND_AVX(PSLLW, shiftLanesLeft<uint16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLW, shiftLanesRight<uint16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRAW, shiftLanesRight<int16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSLLD, shiftLanesLeft<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLD, shiftLanesRight<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRAD, shiftLanesRight<int32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSLLQ, shiftLanesLeft<uint64_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLQ, shiftLanesRight<uint64_t>, 3),
    {ZYDIS_MNEMONIC_VPSRAQ, shiftLanesRight<int64_t>, 3},
    SPILLWAY_SSE_AND_AVX(PCMPEQB, compareLanes<int8_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTB, compareLanes<int8_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPB, compareByPredicate<int8_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUB, compareByPredicate<uint8_t>, 4},
    SPILLWAY_SSE_AND_AVX(PCMPEQW, compareLanes<int16_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTW, compareLanes<int16_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPW, compareByPredicate<int16_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUW, compareByPredicate<uint16_t>, 4},
    SPILLWAY_SSE_AND_AVX(PCMPEQD, compareLanes<int32_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTD, compareLanes<int32_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPD, compareByPredicate<int32_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUD, compareByPredicate<uint32_t>, 4},
    SPILLWAY_SSE_AND_AVX(PCMPEQQ, compareLanes<int64_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTQ, compareLanes<int64_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPQ, compareByPredicate<int64_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUQ, compareByPredicate<uint64_t>, 4},
    SPILLWAY_SSE_AND_AVX(ANDNPS, combineLanes<uint32_t, AndNot>, 3),
    SPILLWAY_SSE_AND_AVX(ANDNPD, combineLanes<uint64_t, AndNot>, 3),
    SPILLWAY_SSE_AND_AVX(PMULDQ, combineLanes<uint64_t, SignedProductOfLowHalves>, 3),
    SPILLWAY_SSE_AND_AVX(PMULHW, combineLanes<int16_t, HighHalfOfProduct>, 3),
    SPILLWAY_SSE_AND_AVX(PMULHUW, combineLanes<uint16_t, HighHalfOfProduct>, 3),
    SPILLWAY_SSE_AND_AVX(PMULHRSW, combineLanes<int16_t, RoundedProduct>, 3),
    SPILLWAY_SSE_AND_AVX(PMADDWD, combineLanes<uint32_t, SumOfWordProducts>, 3),
    SPILLWAY_SSE_AND_AVX(PMADDUBSW, combineLanes<uint16_t, SumOfByteProducts>, 3),
    SPILLWAY_SSE_AND_AVX(PAVGB, combineLanes<uint8_t, Average>, 3),
    SPILLWAY_SSE_AND_AVX(PAVGW, combineLanes<uint16_t, Average>, 3),
    SPILLWAY_SSE_AND_AVX(PSIGNB, combineLanes<int8_t, TimesSign>, 3),
    SPILLWAY_SSE_AND_AVX(PSIGNW, combineLanes<int16_t, TimesSign>, 3),
    SPILLWAY_SSE_AND_AVX(PSIGND, combineLanes<int32_t, TimesSign>, 3),
    SPILLWAY_SSE_AND_AVX(PHADDW, combinePairs<uint16_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PHADDD, combinePairs<uint32_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PHADDSW, combinePairs<int16_t, Saturating<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PHSUBW, combinePairs<uint16_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PHSUBD, combinePairs<uint32_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PHSUBSW, combinePairs<int16_t, Saturating<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(MPSADBW, slideDifferences, 4),
    SPILLWAY_SSE_AND_AVX(PHMINPOSUW, findLeastWord, 2),
    SPILLWAY_SSE_AND_AVX(PTEST, testVectors<UINT64_MAX>, 2),
    {ZYDIS_MNEMONIC_VTESTPS, testVectors<signBit(64) | signBit(32)>, 2},
    {ZYDIS_MNEMONIC_VTESTPD, testVectors<signBit(64)>, 2},
    {ZYDIS_MNEMONIC_VPSLLVD, combineLanes<uint32_t, ShiftedLeft>, 3},
    {ZYDIS_MNEMONIC_VPSLLVQ, combineLanes<uint64_t, ShiftedLeft>, 3},
    {ZYDIS_MNEMONIC_VPSRLVD, combineLanes<uint32_t, ShiftedRight>, 3},
    {ZYDIS_MNEMONIC_VPSRLVQ, combineLanes<uint64_t, ShiftedRight>, 3},
    {ZYDIS_MNEMONIC_VPSRAVD, combineLanes<int32_t, ShiftedRightSigned>, 3},
};

}  // namespace

std::span<const Semantics> packedSemantics() { return kPackedSemantics; }

}  // namespace spillway::stepper
