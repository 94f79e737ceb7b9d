// SSE and AVX, with MXCSR as a process starts: round to nearest, no exceptions, subnormals kept.
//
// The host does the arithmetic, since IEEE 754 fixes every result but a NaN. Which NaN comes out differs from host to
// host, and WebAssembly does not say, so NaNs are handled here as bits and never reach the host.

#include <cmath>
#include <functional>
#include <limits>

#include "core/base/bits.h"
#include "core/stepper/processor.h"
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
  guest::VectorBits result = cpu.readVector(in.operands[1]);
  result[0] = (result[0] & ~lowMask(Format<Float>::kWidth)) | bits;
  cpu.writeVector(in.operands[0], result);
}

// Of two NaNs the first wins, signalling or not.
template <class Float, class Operation>
void arithmetic(Processor& cpu, const Instruction& in) {
  using F = Format<Float>;
  const uint64_t a = readLane<Float>(cpu, in, 1);
  const uint64_t b = readLane<Float>(cpu, in, 2);
  if (F::isNan(a) || F::isNan(b)) return writeLane<Float>(cpu, in, (F::isNan(a) ? a : b) | F::kQuietBit);
  writeLane<Float>(cpu, in, F::bitsOf(Operation()(F::valueOf(a), F::valueOf(b))));
}

// `min` and `max` are `a < b ? a : b`, to the letter: with a NaN or two zeros, the second operand comes out untouched.
template <class Float, class Comparison>
void choose(Processor& cpu, const Instruction& in) {
  const uint64_t a = readLane<Float>(cpu, in, 1);
  const uint64_t b = readLane<Float>(cpu, in, 2);
  writeLane<Float>(cpu, in, Comparison()(Format<Float>::valueOf(a), Format<Float>::valueOf(b)) ? a : b);
}

template <class Float, class Function>
void applyToLane(Processor& cpu, const Instruction& in, Function function) {
  using F = Format<Float>;
  const uint64_t bits = readLane<Float>(cpu, in, 2);
  writeLane<Float>(cpu, in, F::isNan(bits) ? bits | F::kQuietBit : F::bitsOf(function(F::valueOf(bits))));
}

template <class Float>
void squareRoot(Processor& cpu, const Instruction& in) {
  applyToLane<Float>(cpu, in, [](Float value) { return std::sqrt(value); });
}

// Bit 2 of the immediate defers to MXCSR. Otherwise the two below it give the mode.
template <class Float>
void roundToInteger(Processor& cpu, const Instruction& in) {
  applyToLane<Float>(cpu, in, [&](Float value) {
    switch (in.immediate & 7) {
      case 1:
        return std::floor(value);
      case 2:
        return std::ceil(value);
      case 3:
        return std::trunc(value);
      default:
        return std::nearbyint(value);
    }
  });
}

template <class Float>
void compare(Processor& cpu, const Instruction& in) {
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
void convert(Processor& cpu, const Instruction& in) {
  using From = Format<FromFloat>;
  using To = Format<ToFloat>;
  const uint64_t bits = readLane<FromFloat>(cpu, in, 2);
  if (!From::isNan(bits)) return writeLane<ToFloat>(cpu, in, To::bitsOf(static_cast<ToFloat>(From::valueOf(bits))));
  const uint64_t sign = (bits & From::kSignBit) != 0 ? To::kSignBit : 0;
  const uint64_t payload = bits << (64 - From::kFractionWidth) >> (64 - To::kFractionWidth);
  writeLane<ToFloat>(cpu, in, sign | To::kInfinity | To::kQuietBit | payload);
}

template <class Operation>
void bitwise(Processor& cpu, const Instruction& in) {
  guest::VectorBits result = cpu.readVector(in.operands[1]);
  const guest::VectorBits& other = cpu.readVector(in.operands[2]);
  for (size_t i = 0; i < result.size(); ++i) result[i] = Operation()(result[i], other[i]);
  cpu.writeVector(in.operands[0], result);
}

void moveVector(Processor& cpu, const Instruction& in) {
  cpu.writeVector(in.operands[0], cpu.readVector(in.operands[1]));
}

/// Into a vector register, it clears the other lanes.
void moveScalar(Processor& cpu, const Instruction& in) {
  if (in.operands[0].is != Operand::Is::Vector) return cpu.write(in.operands[0], cpu.read(in, 1));
  cpu.writeVector(in.operands[0], {cpu.read(in, 1)});
}

// Between two registers, `movss` and `movsd` keep the other lanes instead.
bool isLoadOrStore(const decode::Decoded& decoded) {
  return decoded.operandOfType(ZYDIS_OPERAND_TYPE_MEMORY) != nullptr;
}

// An SSE instruction and its AVX twin differ only in the bits above 128, which the guest does not have.
#define SPILLWAY_SSE_AND_AVX(name, ...) \
  {ZYDIS_MNEMONIC_##name, __VA_ARGS__}, { ZYDIS_MNEMONIC_V##name, __VA_ARGS__ }

constexpr Semantics kSemantics[] = {
    SPILLWAY_SSE_AND_AVX(MOVSS, moveScalar, 2, isLoadOrStore),
    SPILLWAY_SSE_AND_AVX(MOVSD, moveScalar, 2, isLoadOrStore),
    SPILLWAY_SSE_AND_AVX(MOVD, moveScalar, 2),
    SPILLWAY_SSE_AND_AVX(MOVQ, moveScalar, 2),
    SPILLWAY_SSE_AND_AVX(MOVAPS, moveVector, 2),
    SPILLWAY_SSE_AND_AVX(MOVUPS, moveVector, 2),
    SPILLWAY_SSE_AND_AVX(ANDPS, bitwise<std::bit_and<>>, 3),
    SPILLWAY_SSE_AND_AVX(ORPS, bitwise<std::bit_or<>>, 3),
    SPILLWAY_SSE_AND_AVX(XORPS, bitwise<std::bit_xor<>>, 3),
    SPILLWAY_SSE_AND_AVX(ADDSS, arithmetic<float, std::plus<>>, 3),
    SPILLWAY_SSE_AND_AVX(ADDSD, arithmetic<double, std::plus<>>, 3),
    SPILLWAY_SSE_AND_AVX(SUBSS, arithmetic<float, std::minus<>>, 3),
    SPILLWAY_SSE_AND_AVX(SUBSD, arithmetic<double, std::minus<>>, 3),
    SPILLWAY_SSE_AND_AVX(MULSS, arithmetic<float, std::multiplies<>>, 3),
    SPILLWAY_SSE_AND_AVX(MULSD, arithmetic<double, std::multiplies<>>, 3),
    SPILLWAY_SSE_AND_AVX(DIVSS, arithmetic<float, std::divides<>>, 3),
    SPILLWAY_SSE_AND_AVX(DIVSD, arithmetic<double, std::divides<>>, 3),
    SPILLWAY_SSE_AND_AVX(MINSS, choose<float, std::less<>>, 3),
    SPILLWAY_SSE_AND_AVX(MINSD, choose<double, std::less<>>, 3),
    SPILLWAY_SSE_AND_AVX(MAXSS, choose<float, std::greater<>>, 3),
    SPILLWAY_SSE_AND_AVX(MAXSD, choose<double, std::greater<>>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTSS, squareRoot<float>, 3),
    SPILLWAY_SSE_AND_AVX(SQRTSD, squareRoot<double>, 3),
    SPILLWAY_SSE_AND_AVX(ROUNDSS, roundToInteger<float>, 4),
    SPILLWAY_SSE_AND_AVX(ROUNDSD, roundToInteger<double>, 4),
    SPILLWAY_SSE_AND_AVX(UCOMISS, compare<float>, 2),
    SPILLWAY_SSE_AND_AVX(UCOMISD, compare<double>, 2),
    SPILLWAY_SSE_AND_AVX(CVTSI2SS, fromInteger<float>, 3),
    SPILLWAY_SSE_AND_AVX(CVTSI2SD, fromInteger<double>, 3),
    SPILLWAY_SSE_AND_AVX(CVTTSS2SI, toInteger<float>, 2),
    SPILLWAY_SSE_AND_AVX(CVTTSD2SI, toInteger<double>, 2),
    SPILLWAY_SSE_AND_AVX(CVTSS2SD, convert<float, double>, 3),
    SPILLWAY_SSE_AND_AVX(CVTSD2SS, convert<double, float>, 3),
};

#undef SPILLWAY_SSE_AND_AVX

}  // namespace

std::span<const Semantics> floatSemantics() { return kSemantics; }

}  // namespace spillway::stepper
