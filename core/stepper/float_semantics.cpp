// Floats, alone and packed, with MXCSR as a process starts: round to nearest, no exceptions, subnormals kept.
//
// The host does the arithmetic, since IEEE 754 fixes every result but a NaN. Which NaN comes out differs from host to
// host, and WebAssembly does not say, so NaNs are handled here as bits and never reach the host.

#include <cmath>
#include <functional>
#include <limits>

#include "core/base/bits.h"
#include "core/base/fused.h"
#include "core/stepper/lanes.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

template <class Float>
struct Format {
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

  static constexpr unsigned kWidth = 8 * sizeof(Float);
  static constexpr unsigned kFractionWidth = std::numeric_limits<Float>::digits - 1;
  static constexpr uint64_t kSignBit = signBit(kWidth);
  static constexpr uint64_t kInfinity = lowMask(kWidth - 1) - lowMask(kFractionWidth);
  static constexpr uint64_t kQuietBit = signBit(kFractionWidth);

  /// What x86 makes of an invalid operation, such as 0 / 0. Its sign is set.
  static constexpr uint64_t kDefaultNan = kSignBit | kInfinity | kQuietBit;

  static bool isNan(uint64_t bits) { return (bits & ~kSignBit) > kInfinity; }
  static Float valueOf(uint64_t bits) { return bitCast<Float>(static_cast<Bits>(bits)); }
  static uint64_t bitsOf(Float value) { return std::isnan(value) ? kDefaultNan : bitCast<Bits>(value); }
};

template <class Float>
uint64_t readLane(const Processor& cpu, const Instruction& in, size_t position) {
  return zeroExtend(cpu.readVector(in.operands[position])[0], Format<Float>::kWidth);
}

/// A scalar result takes the first lane, and the first source gives the others.
template <class Float>
void writeLane(Processor& cpu, const Instruction& in, uint64_t bits) {
  const guest::VectorBits& others = cpu.readVector(in.operands[1]);
  cpu.writeXmm(in, (others[0] & ~lowMask(Format<Float>::kWidth)) | bits, others[1]);
}

// What is done to one lane, whether it is alone or not.

// Of two NaNs the first wins, signalling or not.
template <class Operation>
struct Arithmetic {
  template <class F>
  static uint64_t apply(uint64_t a, uint64_t b) {
    if (F::isNan(a) || F::isNan(b)) return (F::isNan(a) ? a : b) | F::kQuietBit;
    return F::bitsOf(Operation()(F::valueOf(a), F::valueOf(b)));
  }
};

// `min` and `max` are `a < b ? a : b`, to the letter: with a NaN or two zeros, the second operand comes out untouched.
template <class Comparison>
struct Choice {
  template <class F>
  static uint64_t apply(uint64_t a, uint64_t b) {
    return Comparison()(F::valueOf(a), F::valueOf(b)) ? a : b;
  }
};

struct SquareRoot {
  template <class F>
  static uint64_t apply(uint64_t, uint64_t bits) {
    return F::isNan(bits) ? bits | F::kQuietBit : F::bitsOf(std::sqrt(F::valueOf(bits)));
  }
};

using Add = Arithmetic<std::plus<>>;
using Subtract = Arithmetic<std::minus<>>;
using Multiply = Arithmetic<std::multiplies<>>;
using Divide = Arithmetic<std::divides<>>;
using Minimum = Choice<std::less<>>;
using Maximum = Choice<std::greater<>>;

template <class Float, class Operation>
void scalar(Processor& cpu, const Instruction& in) {
  writeLane<Float>(cpu, in,
                   Operation::template apply<Format<Float>>(readLane<Float>(cpu, in, 1), readLane<Float>(cpu, in, 2)));
}

/// A packed operation with one source is given it twice.
template <class Float, class Operation, size_t LastOperand = 2>
void packed(Processor& cpu, const Instruction& in) {
  using Bits = typename Format<Float>::Bits;
  const Lanes<Bits> a = readLanes<Bits>(cpu, in, 1);
  const Lanes<Bits> b = readLanes<Bits>(cpu, in, LastOperand);
  writeEachLane<Bits>(cpu, in, [&](size_t i) { return Operation::template apply<Format<Float>>(a[i], b[i]); });
}

// Bit 2 of the immediate defers to MXCSR. Otherwise the two below it give the mode.
template <class Float>
Float rounded(Float value, uint64_t immediate) {
  switch (immediate & 7) {
    case 1:
      return std::floor(value);
    case 2:
      return std::ceil(value);
    case 3:
      return std::trunc(value);
    default:
      return std::nearbyint(value);
  }
}

// In EVEX, the upper half of the immediate says how many bits of the fraction are kept.
template <class Float, bool KeepsFraction>
void roundScalar(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  const uint64_t bits = readLane<Float>(cpu, in, 2);
  if (F::isNan(bits)) return writeLane<Float>(cpu, in, bits | F::kQuietBit);
  const auto scale = static_cast<Float>(KeepsFraction ? 1U << (in.immediate >> 4 & 15) : 1U);
  const Float scaled = F::valueOf(bits) * scale;
  writeLane<Float>(cpu, in, std::isinf(scaled) ? bits : F::bitsOf(rounded(scaled, in.immediate) / scale));
}

// Bit 2 of a predicate negates it, and bit 3, which SSE lacks, turns round what it says of a NaN. Bit 4 only signals.
template <class Float>
void compareLanes(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  using Bits = typename F::Bits;
  const Lanes<Bits> left = readLanes<Bits>(cpu, in, 1);
  const Lanes<Bits> right = readLanes<Bits>(cpu, in, 2);
  const uint64_t predicate = in.immediate & (in.isLegacy ? 7 : 15);
  writeTruths<Bits>(cpu, in, [&](size_t i) {
    const Float a = F::valueOf(left[i]);
    const Float b = F::valueOf(right[i]);
    const bool isUnordered = std::isunordered(a, b);
    const std::array<bool, 4> relations = {a == b, a < b, a <= b, isUnordered};
    return (relations[predicate & 3] != ((predicate & 4) != 0)) != (isUnordered && (predicate & 8) != 0);
  });
}

template <class Float>
void compareFloats(Processor& cpu, const Instruction& in) {
  const Float a = Format<Float>::valueOf(readLane<Float>(cpu, in, 0));
  const Float b = Format<Float>::valueOf(readLane<Float>(cpu, in, 1));
  cpu.setFlags(flagIf(std::isunordered(a, b), kZero | kParity | kCarry) | flagIf(a < b, kCarry) |
               flagIf(a == b, kZero));
}

template <class Float>
void fromInteger(Processor& cpu, const Instruction& in) {
  const int64_t integer = signExtend(cpu.read(in, 2), in.operands[2].width);
  writeLane<Float>(cpu, in, Format<Float>::bitsOf(static_cast<Float>(integer)));
}

// What does not fit, a NaN included, becomes the least integer.
template <class Float>
void toInteger(Processor& cpu, const Instruction& in) {
  const Float value = Format<Float>::valueOf(readLane<Float>(cpu, in, 1));
  const uint64_t least = signBit(in.operands[0].width);
  const bool isInRange = std::abs(value) < static_cast<Float>(least);
  cpu.write(in.operands[0], isInRange ? static_cast<uint64_t>(static_cast<int64_t>(value)) : least);
}

// A NaN keeps its sign and the top of its payload.
template <class FromFloat, class ToFloat>
uint64_t converted(uint64_t bits) {
  using From = Format<FromFloat>;
  using To = Format<ToFloat>;
  if (!From::isNan(bits)) return To::bitsOf(static_cast<ToFloat>(From::valueOf(bits)));
  const uint64_t sign = (bits & From::kSignBit) != 0 ? To::kSignBit : 0;
  const uint64_t payload = bits << (64 - From::kFractionWidth) >> (64 - To::kFractionWidth);
  return sign | To::kInfinity | To::kQuietBit | payload;
}

template <class From, class To>
void convert(Processor& cpu, const Instruction& in) {
  writeLane<To>(cpu, in, converted<From, To>(readLane<From>(cpu, in, 2)));
}

template <class From, class To>
void convertLanes(Processor& cpu, const Instruction& in) {
  convertEachLane<typename Format<From>::Bits, typename Format<To>::Bits>(cpu, in, converted<From, To>);
}

template <class Integer, class Float>
void fromIntegerLanes(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  convertEachLane<Integer, typename F::Bits>(cpu, in, [](Integer lane) { return F::bitsOf(static_cast<Float>(lane)); });
}

// What does not fit becomes the least signed integer, or the greatest unsigned one.
template <class Float, class Integer>
void toIntegerLanes(Processor& cpu, const Instruction& in) {
  using Limits = std::numeric_limits<Integer>;
  convertEachLane<typename Format<Float>::Bits, Integer>(cpu, in, [](uint64_t bits) {
    const Float value = std::trunc(Format<Float>::valueOf(bits));
    const bool isInRange = value >= static_cast<Float>(Limits::min()) && value < std::ldexp(Float{1}, Limits::digits);
    if (isInRange) return static_cast<Integer>(value);
    return Limits::is_signed ? Limits::min() : Limits::max();
  });
}

/// The digits of its name are the operands, counted from 1, that are the two factors and the addend. Of several NaNs,
/// the first in that order wins.
template <class Float, unsigned Digits>
uint64_t fusedLane(const Processor& cpu, const Instruction& in, size_t lane) {
  using F = Format<Float>;
  const auto read = [&](unsigned digit) -> uint64_t { return readLanes<typename F::Bits>(cpu, in, digit - 1)[lane]; };
  const std::array bits = {read(Digits / 100), read(Digits / 10 % 10), read(Digits % 10)};
  for (const uint64_t each : bits) {
    if (F::isNan(each)) return each | F::kQuietBit;
  }
  return F::bitsOf(fusedMultiplyAdd(F::valueOf(bits[0]), F::valueOf(bits[1]), F::valueOf(bits[2])));
}

// Unlike other scalar instructions, it keeps the other lanes of its result.
template <class Float, unsigned Digits>
void fuseScalar(Processor& cpu, const Instruction& in) {
  const guest::VectorBits& others = cpu.readVector(in.operands[0]);
  cpu.writeXmm(in, (others[0] & ~lowMask(Format<Float>::kWidth)) | fusedLane<Float, Digits>(cpu, in, 0), others[1]);
}

template <class Float, unsigned Digits>
void fusePacked(Processor& cpu, const Instruction& in) {
  writeEachLane<typename Format<Float>::Bits>(cpu, in, [&](size_t i) { return fusedLane<Float, Digits>(cpu, in, i); });
}

/// Into a vector register, it clears the other lanes.
void moveScalar(Processor& cpu, const Instruction& in) {
  if (in.operands[0].is != Operand::Is::Vector) return cpu.write(in.operands[0], cpu.read(in, 1));
  cpu.writeXmm(in, cpu.read(in, 1), 0);
}

// Between two registers, `movss` and `movsd` keep the other lanes instead.
bool isLoadOrStore(const decode::Decoded& decoded) {
  return decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY) != nullptr;
}

constexpr Semantics kFloatSemantics[] = {
    SPILLWAY_SSE_AND_AVX(MOVSS, moveScalar, 2, isLoadOrStore),
    SPILLWAY_SSE_AND_AVX(MOVSD, moveScalar, 2, isLoadOrStore),
    SPILLWAY_SSE_AND_AVX(MOVD, moveScalar, 2),
    SPILLWAY_SSE_AND_AVX(MOVQ, moveScalar, 2),
    SPILLWAY_SSE_AND_AVX(ADDSS, scalar<float, Add>, 3),
    SPILLWAY_SSE_AND_AVX(ADDSD, scalar<double, Add>, 3),
    SPILLWAY_SSE_AND_AVX(ADDPS, packed<float, Add>, 3),
    SPILLWAY_SSE_AND_AVX(ADDPD, packed<double, Add>, 3),
    SPILLWAY_SSE_AND_AVX(SUBSS, scalar<float, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(SUBSD, scalar<double, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(SUBPS, packed<float, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(SUBPD, packed<double, Subtract>, 3),
    SPILLWAY_SSE_AND_AVX(MULSS, scalar<float, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(MULSD, scalar<double, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(MULPS, packed<float, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(MULPD, packed<double, Multiply>, 3),
    SPILLWAY_SSE_AND_AVX(DIVSS, scalar<float, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(DIVSD, scalar<double, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(DIVPS, packed<float, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(DIVPD, packed<double, Divide>, 3),
    SPILLWAY_SSE_AND_AVX(MINSS, scalar<float, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MINSD, scalar<double, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MINPS, packed<float, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MINPD, packed<double, Minimum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXSS, scalar<float, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXSD, scalar<double, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXPS, packed<float, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(MAXPD, packed<double, Maximum>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTSS, scalar<float, SquareRoot>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTSD, scalar<double, SquareRoot>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTPS, packed<float, SquareRoot, 1>, 2),
    SPILLWAY_SSE_AND_AVX(SQRTPD, packed<double, SquareRoot, 1>, 2),
    SPILLWAY_SSE_AND_AVX(ROUNDSS, roundScalar<float, false>, 4),
    SPILLWAY_SSE_AND_AVX(ROUNDSD, roundScalar<double, false>, 4),
    {ZYDIS_MNEMONIC_VRNDSCALESS, roundScalar<float, true>, 4},
    {ZYDIS_MNEMONIC_VRNDSCALESD, roundScalar<double, true>, 4},
    SPILLWAY_SSE_AND_AVX(CMPPS, compareLanes<float>, 4),
    SPILLWAY_SSE_AND_AVX(CMPPD, compareLanes<double>, 4),
    SPILLWAY_SSE_AND_AVX(UCOMISS, compareFloats<float>, 2),
    SPILLWAY_SSE_AND_AVX(UCOMISD, compareFloats<double>, 2),
    SPILLWAY_SSE_AND_AVX(CVTSI2SS, fromInteger<float>, 3),
    SPILLWAY_SSE_AND_AVX(CVTSI2SD, fromInteger<double>, 3),
    SPILLWAY_SSE_AND_AVX(CVTTSS2SI, toInteger<float>, 2),
    SPILLWAY_SSE_AND_AVX(CVTTSD2SI, toInteger<double>, 2),
    SPILLWAY_SSE_AND_AVX(CVTSS2SD, convert<float, double>, 3),
    SPILLWAY_SSE_AND_AVX(CVTSD2SS, convert<double, float>, 3),
    SPILLWAY_SSE_AND_AVX(CVTPS2PD, convertLanes<float, double>, 2),
    SPILLWAY_SSE_AND_AVX(CVTPD2PS, convertLanes<double, float>, 2),
    SPILLWAY_SSE_AND_AVX(CVTDQ2PS, fromIntegerLanes<int32_t, float>, 2),
    SPILLWAY_SSE_AND_AVX(CVTDQ2PD, fromIntegerLanes<int32_t, double>, 2),
    {ZYDIS_MNEMONIC_VCVTUDQ2PS, fromIntegerLanes<uint32_t, float>, 2},
    {ZYDIS_MNEMONIC_VCVTUDQ2PD, fromIntegerLanes<uint32_t, double>, 2},
    {ZYDIS_MNEMONIC_VCVTQQ2PS, fromIntegerLanes<int64_t, float>, 2},
    {ZYDIS_MNEMONIC_VCVTQQ2PD, fromIntegerLanes<int64_t, double>, 2},
    {ZYDIS_MNEMONIC_VCVTUQQ2PS, fromIntegerLanes<uint64_t, float>, 2},
    {ZYDIS_MNEMONIC_VCVTUQQ2PD, fromIntegerLanes<uint64_t, double>, 2},
    SPILLWAY_SSE_AND_AVX(CVTTPS2DQ, toIntegerLanes<float, int32_t>, 2),
    SPILLWAY_SSE_AND_AVX(CVTTPD2DQ, toIntegerLanes<double, int32_t>, 2),
    {ZYDIS_MNEMONIC_VCVTTPS2UDQ, toIntegerLanes<float, uint32_t>, 2},
    {ZYDIS_MNEMONIC_VCVTTPD2UDQ, toIntegerLanes<double, uint32_t>, 2},
    {ZYDIS_MNEMONIC_VCVTTPD2QQ, toIntegerLanes<double, int64_t>, 2},
    {ZYDIS_MNEMONIC_VCVTTPD2UQQ, toIntegerLanes<double, uint64_t>, 2},
    {ZYDIS_MNEMONIC_VFMADD213SS, fuseScalar<float, 213>, 3},
    {ZYDIS_MNEMONIC_VFMADD213SD, fuseScalar<double, 213>, 3},
    {ZYDIS_MNEMONIC_VFMADD213PS, fusePacked<float, 213>, 3},
    {ZYDIS_MNEMONIC_VFMADD213PD, fusePacked<double, 213>, 3},
    {ZYDIS_MNEMONIC_VFMADD231SS, fuseScalar<float, 231>, 3},
    {ZYDIS_MNEMONIC_VFMADD231SD, fuseScalar<double, 231>, 3},
    {ZYDIS_MNEMONIC_VFMADD231PS, fusePacked<float, 231>, 3},
    {ZYDIS_MNEMONIC_VFMADD231PD, fusePacked<double, 231>, 3},
};

}  // namespace

std::span<const Semantics> floatSemantics() { return kFloatSemantics; }

}  // namespace spillway::stepper
