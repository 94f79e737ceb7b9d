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
void binary(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return Operation()(a[i], b[i]); });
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

/// Unlike a scalar's, the count is not reduced: all 64 bits of it count.
uint64_t shiftCount(const Processor& cpu, const Instruction& in) {
  return in.operands[2].is == Operand::Is::Immediate ? in.immediate & 0xff : cpu.readVector(in.operands[2])[0];
}

template <class Lane>
void shiftLeft(Processor& cpu, const Instruction& in) {
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const uint64_t count = shiftCount(cpu, in);
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return count < 8 * sizeof(Lane) ? uint64_t{a[i]} << count : 0; });
}

template <class Lane>
void shiftRight(Processor& cpu, const Instruction& in) {
  constexpr uint64_t kLongest = 8 * sizeof(Lane) - 1;
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const uint64_t count = shiftCount(cpu, in);
  const bool clears = count > kLongest && std::is_unsigned_v<Lane>;
  writeEachLane<Lane>(cpu, in, [&](size_t i) { return clears ? 0 : a[i] >> std::min(count, kLongest); });
}

template <class Lane, class Relation>
void compare(Processor& cpu, const Instruction& in) {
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

constexpr Semantics kSemantics[] = {
    SPILLWAY_SSE_AND_AVX(PADDB, binary<uint8_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDW, binary<uint16_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDD, binary<uint32_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PADDQ, binary<uint64_t, Wrapping<std::plus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBB, binary<uint8_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBW, binary<uint16_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBD, binary<uint32_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PSUBQ, binary<uint64_t, Wrapping<std::minus<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PMULLW, binary<uint16_t, Wrapping<std::multiplies<>>>, 3),
    SPILLWAY_SSE_AND_AVX(PMULLD, binary<uint32_t, Wrapping<std::multiplies<>>>, 3),
    {ZYDIS_MNEMONIC_VPMULLQ, binary<uint64_t, Wrapping<std::multiplies<>>>, 3},
    SPILLWAY_SSE_AND_AVX(PMULUDQ, binary<uint64_t, ProductOfLowHalves>, 3),
    SPILLWAY_SSE_AND_AVX(PSADBW, binary<uint64_t, SumOfDifferences>, 3),
    SPILLWAY_SSE_AND_AVX(PABSB, absolute<int8_t>, 2),
    SPILLWAY_SSE_AND_AVX(PABSW, absolute<int16_t>, 2),
    SPILLWAY_SSE_AND_AVX(PABSD, absolute<int32_t>, 2),
    {ZYDIS_MNEMONIC_VPABSQ, absolute<int64_t>, 2},
    SPILLWAY_SSE_AND_AVX(PMINSB, binary<int8_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINSW, binary<int16_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINSD, binary<int32_t, Least>, 3),
    {ZYDIS_MNEMONIC_VPMINSQ, binary<int64_t, Least>, 3},
    SPILLWAY_SSE_AND_AVX(PMINUB, binary<uint8_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINUW, binary<uint16_t, Least>, 3),
    SPILLWAY_SSE_AND_AVX(PMINUD, binary<uint32_t, Least>, 3),
    {ZYDIS_MNEMONIC_VPMINUQ, binary<uint64_t, Least>, 3},
    SPILLWAY_SSE_AND_AVX(PMAXSB, binary<int8_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXSW, binary<int16_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXSD, binary<int32_t, Greatest>, 3),
    {ZYDIS_MNEMONIC_VPMAXSQ, binary<int64_t, Greatest>, 3},
    SPILLWAY_SSE_AND_AVX(PMAXUB, binary<uint8_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXUW, binary<uint16_t, Greatest>, 3),
    SPILLWAY_SSE_AND_AVX(PMAXUD, binary<uint32_t, Greatest>, 3),
    {ZYDIS_MNEMONIC_VPMAXUQ, binary<uint64_t, Greatest>, 3},
    SPILLWAY_SSE_AND_AVX(ANDPS, binary<uint32_t, std::bit_and<>>, 3),
    SPILLWAY_SSE_AND_AVX(ANDPD, binary<uint64_t, std::bit_and<>>, 3),
    SPILLWAY_SSE_AND_AVX(PAND, binary<uint64_t, std::bit_and<>>, 3),
    {ZYDIS_MNEMONIC_VPANDD, binary<uint32_t, std::bit_and<>>, 3},
    {ZYDIS_MNEMONIC_VPANDQ, binary<uint64_t, std::bit_and<>>, 3},
    SPILLWAY_SSE_AND_AVX(ORPS, binary<uint32_t, std::bit_or<>>, 3),
    SPILLWAY_SSE_AND_AVX(ORPD, binary<uint64_t, std::bit_or<>>, 3),
    SPILLWAY_SSE_AND_AVX(POR, binary<uint64_t, std::bit_or<>>, 3),
    {ZYDIS_MNEMONIC_VPORD, binary<uint32_t, std::bit_or<>>, 3},
    {ZYDIS_MNEMONIC_VPORQ, binary<uint64_t, std::bit_or<>>, 3},
    SPILLWAY_SSE_AND_AVX(XORPS, binary<uint32_t, std::bit_xor<>>, 3),
    SPILLWAY_SSE_AND_AVX(XORPD, binary<uint64_t, std::bit_xor<>>, 3),
    SPILLWAY_SSE_AND_AVX(PXOR, binary<uint64_t, std::bit_xor<>>, 3),
    {ZYDIS_MNEMONIC_VPXORD, binary<uint32_t, std::bit_xor<>>, 3},
    {ZYDIS_MNEMONIC_VPXORQ, binary<uint64_t, std::bit_xor<>>, 3},
    SPILLWAY_SSE_AND_AVX(PANDN, binary<uint64_t, AndNot>, 3),
    {ZYDIS_MNEMONIC_VPANDND, binary<uint32_t, AndNot>, 3},
    {ZYDIS_MNEMONIC_VPTERNLOGD, ternaryLogic, 4},
    SPILLWAY_SSE_AND_AVX(PSLLW, shiftLeft<uint16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLW, shiftRight<uint16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRAW, shiftRight<int16_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSLLD, shiftLeft<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLD, shiftRight<uint32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRAD, shiftRight<int32_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSLLQ, shiftLeft<uint64_t>, 3),
    SPILLWAY_SSE_AND_AVX(PSRLQ, shiftRight<uint64_t>, 3),
    {ZYDIS_MNEMONIC_VPSRAQ, shiftRight<int64_t>, 3},
    SPILLWAY_SSE_AND_AVX(PCMPEQB, compare<int8_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTB, compare<int8_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPB, compareByPredicate<int8_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUB, compareByPredicate<uint8_t>, 4},
    SPILLWAY_SSE_AND_AVX(PCMPEQW, compare<int16_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTW, compare<int16_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPW, compareByPredicate<int16_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUW, compareByPredicate<uint16_t>, 4},
    SPILLWAY_SSE_AND_AVX(PCMPEQD, compare<int32_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTD, compare<int32_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPD, compareByPredicate<int32_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUD, compareByPredicate<uint32_t>, 4},
    SPILLWAY_SSE_AND_AVX(PCMPEQQ, compare<int64_t, std::equal_to<>>, 3),
    SPILLWAY_SSE_AND_AVX(PCMPGTQ, compare<int64_t, std::greater<>>, 3),
    {ZYDIS_MNEMONIC_VPCMPQ, compareByPredicate<int64_t>, 4},
    {ZYDIS_MNEMONIC_VPCMPUQ, compareByPredicate<uint64_t>, 4},
};

}  // namespace

std::span<const Semantics> packedSemantics() { return kSemantics; }

}  // namespace spillway::stepper
