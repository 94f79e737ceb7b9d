// What rounds floats, or turns them into integers or floats of another width, and back.

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/stepper/floats.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// As an immediate numbers them.
enum Rounding : uint8_t { ToNearest, Downwards, Upwards, TowardsZero };

// Bit 2 of the immediate defers to MXCSR. Otherwise the two below it give the mode.
template <class Float>
Float rounded(Float value, uint64_t immediate) {
  switch (immediate & 7) {
    case Downwards:
      return std::floor(value);
    case Upwards:
      return std::ceil(value);
    case TowardsZero:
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

template <class Float>
void roundLanes(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  convertEachLane<typename F::Bits, typename F::Bits>(cpu, in, [&](uint64_t bits) {
    return F::isNan(bits) ? bits | F::kQuietBit : F::bitsOf(rounded(F::valueOf(bits), in.immediate));
  });
}

template <class Float>
void fromInteger(Processor& cpu, const Instruction& in) {
  const int64_t integer = signExtend(cpu.read(in, 2), in.operands[2].width);
  writeLane<Float>(cpu, in, Format<Float>::bitsOf(static_cast<Float>(integer)));
}

// The variant is the rounding. What does not fit, a NaN included, becomes the least integer.
template <class Float>
void toInteger(Processor& cpu, const Instruction& in) {
  const Float value = rounded(Format<Float>::valueOf(readLane<Float>(cpu, in, 1)), in.variant);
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
  convertEachLane<typename Format<Float>::Bits, Integer>(cpu, in, [&](uint64_t bits) {
    const Float value = rounded(Format<Float>::valueOf(bits), in.variant);
    const bool isInRange = value >= static_cast<Float>(Limits::min()) && value < std::ldexp(Float{1}, Limits::digits);
    if (isInRange) return static_cast<Integer>(value);
    return Limits::is_signed ? Limits::min() : Limits::max();
  });
}

// A half has a sign, 5 bits of exponent and 10 of fraction. Its subnormals are multiples of 2^-24.
constexpr uint32_t kHalfSign = 0x8000;
constexpr uint32_t kHalfInfinity = 0x7c00;
constexpr int kHalfFractionWidth = 10;
constexpr int kHalfLeastExponent = -14;
constexpr unsigned kBitsBeyondHalf = Format<float>::kFractionWidth - kHalfFractionWidth;

uint64_t singleOfHalf(uint32_t half) {
  using F = Format<float>;
  const uint64_t sign = (half & kHalfSign) != 0 ? F::kSignBit : 0;
  const uint64_t fraction = zeroExtend(half, kHalfFractionWidth);
  if ((half & kHalfInfinity) == kHalfInfinity)
    return sign | F::kInfinity | (fraction != 0 ? F::kQuietBit | fraction << kBitsBeyondHalf : 0);
  const int doublings = std::max(static_cast<int>((half & kHalfInfinity) >> kHalfFractionWidth) - 1, 0);
  const uint32_t units = (half & ~kHalfSign) - (doublings << kHalfFractionWidth);
  return sign | F::bitsOf(std::ldexp(static_cast<float>(units), kHalfLeastExponent - kHalfFractionWidth + doublings));
}

uint64_t halfOfSingle(uint64_t bits, uint64_t rounding) {
  using F = Format<float>;
  const uint64_t sign = (bits & F::kSignBit) != 0 ? kHalfSign : 0;
  if (F::isNan(bits))
    return sign | kHalfInfinity | zeroExtend((bits | F::kQuietBit) >> kBitsBeyondHalf, kHalfFractionWidth);
  const double value = F::valueOf(bits);
  if (std::isinf(value)) return sign | kHalfInfinity;
  const int exponent = std::max(std::ilogb(value), kHalfLeastExponent);
  const auto units =
      static_cast<uint32_t>(std::abs(rounded(std::ldexp(value, kHalfFractionWidth - exponent), rounding)));
  // What is too great becomes infinite, unless it is to be rounded towards zero from its side.
  const bool mayRoundOutwards = rounded(std::copysign(0.75, value), rounding) != 0;
  const uint32_t greatest = mayRoundOutwards ? kHalfInfinity : kHalfInfinity - 1;
  return sign | std::min(units + ((exponent - kHalfLeastExponent) << kHalfFractionWidth), greatest);
}

void fromHalves(Processor& cpu, const Instruction& in) { convertEachLane<uint16_t, uint32_t>(cpu, in, singleOfHalf); }

void toHalves(Processor& cpu, const Instruction& in) {
  convertEachLane<uint32_t, uint16_t>(cpu, in, [&](uint64_t bits) { return halfOfSingle(bits, in.immediate); });
}

constexpr Semantics kConversionSemantics[] = {
    SPILLWAY_SSE_AND_AVX(ROUNDSS, roundScalar<float, false>, 4),
    SPILLWAY_SSE_AND_AVX(ROUNDSD, roundScalar<double, false>, 4),
    {ZYDIS_MNEMONIC_VRNDSCALESS, roundScalar<float, true>, 4},
    {ZYDIS_MNEMONIC_VRNDSCALESD, roundScalar<double, true>, 4},
    SPILLWAY_SSE_AND_AVX(CVTSI2SS, fromInteger<float>, 3),
    SPILLWAY_SSE_AND_AVX(CVTSI2SD, fromInteger<double>, 3),
    SPILLWAY_SSE_AND_AVX(CVTTSS2SI, toInteger<float>, 2, TowardsZero),
    SPILLWAY_SSE_AND_AVX(CVTTSD2SI, toInteger<double>, 2, TowardsZero),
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
    SPILLWAY_SSE_AND_AVX(CVTTPS2DQ, toIntegerLanes<float, int32_t>, 2, TowardsZero),
    SPILLWAY_SSE_AND_AVX(CVTTPD2DQ, toIntegerLanes<double, int32_t>, 2, TowardsZero),
    {ZYDIS_MNEMONIC_VCVTTPS2UDQ, toIntegerLanes<float, uint32_t>, 2, TowardsZero},
    {ZYDIS_MNEMONIC_VCVTTPD2UDQ, toIntegerLanes<double, uint32_t>, 2, TowardsZero},
    {ZYDIS_MNEMONIC_VCVTTPD2QQ, toIntegerLanes<double, int64_t>, 2, TowardsZero},
    {ZYDIS_MNEMONIC_VCVTTPD2UQQ, toIntegerLanes<double, uint64_t>, 2, TowardsZero},
    SPILLWAY_SSE_AND_AVX(CVTSS2SI, toInteger<float>, 2, ToNearest),
    SPILLWAY_SSE_AND_AVX(CVTSD2SI, toInteger<double>, 2, ToNearest),
    SPILLWAY_SSE_AND_AVX(CVTPS2DQ, toIntegerLanes<float, int32_t>, 2, ToNearest),
    SPILLWAY_SSE_AND_AVX(CVTPD2DQ, toIntegerLanes<double, int32_t>, 2, ToNearest),
    SPILLWAY_SSE_AND_AVX(ROUNDPS, roundLanes<float>, 3),
    SPILLWAY_SSE_AND_AVX(ROUNDPD, roundLanes<double>, 3),
    {ZYDIS_MNEMONIC_VCVTPH2PS, fromHalves, 2},
    {ZYDIS_MNEMONIC_VCVTPS2PH, toHalves, 3},
};

}  // namespace

std::span<const Semantics> conversionSemantics() { return kConversionSemantics; }

}  // namespace spillway::stepper
