#include "core/opt/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/base/fused.h"
#include "core/ir/literal.h"

namespace spillway::opt {
namespace {

template <class Number>
bool compare(Op op, Number a, Number b) {
  switch (op) {
    case Op::Eq:
      return a == b;
    case Op::Ne:
      return a != b;
    case Op::Lt:
    case Op::Ult:
      return a < b;
    case Op::Le:
    case Op::Ule:
      return a <= b;
    case Op::Gt:
    case Op::Ugt:
      return a > b;
    case Op::Ge:
    case Op::Uge:
      return a >= b;
    default:
      internalFault("no rule to fold this operation");
  }
}

uint64_t rotateLeft(uint64_t value, unsigned count, unsigned width) {
  return count == 0 ? value : value << count | value >> (width - count);
}

template <class Number>
uint64_t roundTo(Type type, Number value) {
  const uint64_t bits =
      type == Type::F32 ? bitCast<uint32_t>(static_cast<float>(value)) : bitCast<uint64_t>(static_cast<double>(value));
  return isNan(bits, type) ? canonicalNan(type) : bits;
}

__extension__ using SignedWide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

/// The nearest number that has this many bits, as signed or as unsigned.
SignedWide clampToSigned(SignedWide exact, unsigned width) {
  const SignedWide limit = SignedWide{1} << (width - 1);
  return std::clamp(exact, -limit, limit - 1);
}

SignedWide clampToUnsigned(SignedWide exact, unsigned width) {
  return std::clamp<SignedWide>(exact, 0, lowMask(width));
}

bool overflows(Op op, unsigned width, uint64_t a, uint64_t b) {
  if (op == Op::UmulOverflows) return UnsignedWide{a} * b > lowMask(width);
  if (op == Op::UaddOverflows) return UnsignedWide{a} + b > lowMask(width);
  if (op == Op::UsubOverflows) return a < b;
  const SignedWide x = signExtend(a, width);
  const SignedWide y = signExtend(b, width);
  const SignedWide exact = op == Op::MulOverflows ? x * y : x + (op == Op::AddOverflows ? y : -y);
  return clampToSigned(exact, width) != exact;
}

uint64_t reverseBytes(uint64_t value, unsigned width) {
  uint64_t reversed = 0;
  for (unsigned shift = 0; shift < width; shift += 8) reversed = reversed << 8 | (value >> shift & 0xff);
  return reversed;
}

uint64_t evaluateIntegers(Op op, unsigned width, Type to, uint64_t a, uint64_t b) {
  if (asksOverflow(op)) return overflows(op, width, a, b) ? 1 : 0;
  const int64_t signedA = signExtend(a, width);
  const int64_t signedB = signExtend(b, width);
  const auto count = static_cast<unsigned>(b % width);
  switch (op) {
    case Op::Add:
      return a + b;
    case Op::Sub:
      return a - b;
    case Op::Mul:
      return a * b;
    case Op::MulHigh:
      return static_cast<uint64_t>(SignedWide{signedA} * signedB >> width);
    case Op::UmulHigh:
      return static_cast<uint64_t>(UnsignedWide{a} * b >> width);
    case Op::AddSat:
      return static_cast<uint64_t>(clampToSigned(SignedWide{signedA} + signedB, width));
    case Op::SubSat:
      return static_cast<uint64_t>(clampToSigned(SignedWide{signedA} - signedB, width));
    case Op::UaddSat:
      return static_cast<uint64_t>(clampToUnsigned(SignedWide{a} + b, width));
    case Op::UsubSat:
      return static_cast<uint64_t>(clampToUnsigned(SignedWide{a} - b, width));
    case Op::Div:
      return signedB == -1 ? 0 - a : static_cast<uint64_t>(signedA / signedB);
    case Op::Rem:
      return signedB == -1 ? 0 : static_cast<uint64_t>(signedA % signedB);
    case Op::Udiv:
      return a / b;
    case Op::Urem:
      return a % b;
    case Op::And:
      return a & b;
    case Op::Or:
      return a | b;
    case Op::Xor:
      return a ^ b;
    case Op::Min:
      return signedA < signedB ? a : b;
    case Op::Max:
      return signedA > signedB ? a : b;
    case Op::Umin:
      return std::min(a, b);
    case Op::Umax:
      return std::max(a, b);
    case Op::Shl:
      return a << count;
    case Op::Shr:
      return static_cast<uint64_t>(signedA >> count);
    case Op::Ushr:
      return a >> count;
    case Op::Rotl:
      return rotateLeft(a, count, width);
    case Op::Rotr:
      return rotateLeft(a, (width - count) % width, width);
    case Op::Neg:
      return 0 - a;
    case Op::Abs:
      return signedA < 0 ? 0 - a : a;
    case Op::Not:
      return ~a;
    case Op::Clz:
      return std::countl_zero(a) - (64 - width);
    case Op::Ctz:
      return std::min<unsigned>(std::countr_zero(a), width);
    case Op::Popcnt:
      return std::popcount(a);
    case Op::Bswap:
      return reverseBytes(a, width);
    case Op::NarrowSat:
      return static_cast<uint64_t>(clampToSigned(signedA, widthOf(to)));
    case Op::NarrowUsat:
      return static_cast<uint64_t>(clampToUnsigned(signedA, widthOf(to)));
    case Op::Sext:
      return static_cast<uint64_t>(signedA);
    case Op::Zext:
    case Op::Narrow:
    case Op::Bitcast:
      return a;
    case Op::Itof:
      return roundTo(to, signedA);
    case Op::Utof:
      return roundTo(to, a);
    default:
      return (isUnsignedComparison(op) ? compare(op, a, b) : compare(op, signedA, signedB)) ? 1 : 0;
  }
}

uint64_t truncateToSigned(double value, unsigned width) {
  const double limit = std::ldexp(1.0, static_cast<int>(width) - 1);
  if (std::isnan(value)) return 0;
  if (value >= limit) return lowMask(width - 1);
  return static_cast<uint64_t>(static_cast<int64_t>(std::max(value, -limit)));
}

uint64_t truncateToUnsigned(double value, unsigned width) {
  if (value >= std::ldexp(1.0, static_cast<int>(width))) return lowMask(width);
  return value > 0 ? static_cast<uint64_t>(value) : 0;
}

double widen(uint64_t bits, Type type) {
  return type == Type::F32 ? bitCast<float>(static_cast<uint32_t>(bits)) : bitCast<double>(bits);
}

uint64_t evaluateFma(Type type, uint64_t a, uint64_t b, uint64_t c) {
  const auto single = [](uint64_t bits) { return bitCast<float>(static_cast<uint32_t>(bits)); };
  if (type == Type::F32) return roundTo(type, fusedMultiplyAdd(single(a), single(b), single(c)));
  return roundTo(type, fusedMultiplyAdd(widen(a, type), widen(b, type), widen(c, type)));
}

// A double has over twice the precision of a float, so working in doubles and rounding again gives a float's exact
// result.
uint64_t evaluateFloats(Op op, Type from, Type to, uint64_t a, uint64_t b) {
  const uint64_t sign = signBit(widthOf(from));
  const double x = widen(a, from);
  const double y = widen(b, from);
  switch (op) {
    case Op::Add:
      return roundTo(to, x + y);
    case Op::Sub:
      return roundTo(to, x - y);
    case Op::Mul:
      return roundTo(to, x * y);
    case Op::Div:
      return roundTo(to, x / y);
    case Op::Min:
    case Op::Max:
      if (std::isunordered(x, y)) return canonicalNan(to);
      if (x == y) return op == Op::Min ? a | b : a & b;  // they differ at most in a zero's sign
      return (x < y) == (op == Op::Min) ? a : b;
    case Op::Copysign:
      return (a & ~sign) | (b & sign);
    case Op::Neg:
      return a ^ sign;
    case Op::Abs:
      return a & ~sign;
    case Op::Sqrt:
      return roundTo(to, std::sqrt(x));
    case Op::Floor:
      return roundTo(to, std::floor(x));
    case Op::Ceil:
      return roundTo(to, std::ceil(x));
    case Op::Trunc:
      return roundTo(to, std::trunc(x));
    case Op::Nearest:
      return roundTo(to, std::nearbyint(x));
    case Op::Ftoi:
      return truncateToSigned(x, widthOf(to));
    case Op::Ftou:
      return truncateToUnsigned(x, widthOf(to));
    case Op::Fconv:
      return roundTo(to, x);
    case Op::Bitcast:
      return a;
    default:
      return compare(op, x, y) ? 1 : 0;
  }
}

}  // namespace

uint64_t evaluate(Op op, Type from, Type to, uint64_t a, uint64_t b, uint64_t c) {
  require(isArithmetic(op) && op != Op::Select, "this operation cannot be evaluated");
  if (op == Op::Fma) return evaluateFma(from, a, b, c);
  const uint64_t bits =
      isFloat(from) ? evaluateFloats(op, from, to, a, b) : evaluateIntegers(op, widthOf(from), to, a, b);
  return zeroExtend(bits, widthOf(to));
}

}  // namespace spillway::opt
