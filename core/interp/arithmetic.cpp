#include "core/interp/arithmetic.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <type_traits>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/base/fused.h"

namespace spillway::interp {
namespace {

uint64_t bitsOf(bool truth) { return truth ? 1 : 0; }
uint64_t bitsOf(float value) { return bitCast<uint32_t>(value); }
uint64_t bitsOf(double value) { return bitCast<uint64_t>(value); }

template <class Number>
uint64_t toFloat(Number value, Type to) {
  return to == Type::F32 ? bitsOf(static_cast<float>(value)) : bitsOf(static_cast<double>(value));
}

// Long multiplication by shifts, a bit at a time, which needs no wider type.
template <class Unsigned>
Unsigned highProduct(Unsigned a, Unsigned b) {
  Unsigned high = 0;
  for (int bit = 0; bit < std::numeric_limits<Unsigned>::digits; ++bit) {
    const Unsigned addend = (b >> bit & 1) != 0 ? a : 0;
    high = static_cast<Unsigned>(high / 2 + addend / 2 + (high & addend & 1));
  }
  return high;
}

template <class Integer>
bool sumOverflows(Integer a, Integer b) {
  return __builtin_add_overflow(a, b, &a);
}

template <class Integer>
bool differenceOverflows(Integer a, Integer b) {
  return __builtin_sub_overflow(a, b, &a);
}

template <class Integer>
bool productOverflows(Integer a, Integer b) {
  return __builtin_mul_overflow(a, b, &a);
}

template <class Unsigned>
uint64_t reversedBytes(Unsigned a) {
  return __builtin_bswap64(a) >> (64 - std::numeric_limits<Unsigned>::digits);
}

template <class Unsigned>
uint64_t computeInteger(Op op, Type to, uint64_t left, uint64_t right) {
  using Signed = std::make_signed_t<Unsigned>;
  const auto a = static_cast<Unsigned>(left);
  const auto b = static_cast<Unsigned>(right);
  const auto x = static_cast<Signed>(a);
  const auto y = static_cast<Signed>(b);
  const bool overflows = x == std::numeric_limits<Signed>::min() && y == -1;
  const auto count = static_cast<int>(right % std::numeric_limits<Unsigned>::digits);
  const Signed nearestLimit = x < 0 ? std::numeric_limits<Signed>::min() : std::numeric_limits<Signed>::max();
  switch (op) {
    case Op::Add:
      return left + right;
    case Op::Sub:
      return left - right;
    case Op::Mul:
      return left * right;
    case Op::MulHigh:
      return uint64_t{highProduct(a, b)} - (x < 0 ? right : 0) - (y < 0 ? left : 0);
    case Op::UmulHigh:
      return highProduct(a, b);
    case Op::AddSat:
      return sumOverflows(x, y) ? nearestLimit : x + y;
    case Op::SubSat:
      return differenceOverflows(x, y) ? nearestLimit : x - y;
    case Op::UaddSat:
      return sumOverflows(a, b) ? UINT64_MAX : left + right;
    case Op::UsubSat:
      return differenceOverflows(a, b) ? 0 : left - right;
    case Op::AddOverflows:
      return bitsOf(sumOverflows(x, y));
    case Op::SubOverflows:
      return bitsOf(differenceOverflows(x, y));
    case Op::MulOverflows:
      return bitsOf(productOverflows(x, y));
    case Op::UaddOverflows:
      return bitsOf(sumOverflows(a, b));
    case Op::UsubOverflows:
      return bitsOf(differenceOverflows(a, b));
    case Op::UmulOverflows:
      return bitsOf(productOverflows(a, b));
    case Op::Div:
      return overflows ? x : x / y;
    case Op::Rem:
      return overflows ? 0 : x % y;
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
      return std::min(x, y);
    case Op::Max:
      return std::max(x, y);
    case Op::Umin:
      return std::min(a, b);
    case Op::Umax:
      return std::max(a, b);
    case Op::Shl:
      return left << count;
    case Op::Shr:
      return x >> count;
    case Op::Ushr:
      return a >> count;
    case Op::Rotl:
      return std::rotl(a, count);
    case Op::Rotr:
      return std::rotr(a, count);
    case Op::Neg:
      return ~left + 1;
    case Op::Abs:
      return x < 0 ? ~left + 1 : left;
    case Op::Not:
      return ~left;
    case Op::Clz:
      return std::countl_zero(a);
    case Op::Ctz:
      return std::countr_zero(a);
    case Op::Popcnt:
      return std::popcount(a);
    case Op::Bswap:
      return reversedBytes(a);
    case Op::Eq:
      return bitsOf(a == b);
    case Op::Ne:
      return bitsOf(a != b);
    case Op::Lt:
      return bitsOf(x < y);
    case Op::Le:
      return bitsOf(x <= y);
    case Op::Gt:
      return bitsOf(x > y);
    case Op::Ge:
      return bitsOf(x >= y);
    case Op::Ult:
      return bitsOf(a < b);
    case Op::Ule:
      return bitsOf(a <= b);
    case Op::Ugt:
      return bitsOf(a > b);
    case Op::Uge:
      return bitsOf(a >= b);
    case Op::Sext:
      return int64_t{x};
    case Op::Zext:
    case Op::Narrow:
    case Op::Bitcast:
      return a;
    case Op::NarrowSat:
      return std::clamp<int64_t>(x, signExtend(signBit(widthOf(to)), widthOf(to)), lowMask(widthOf(to) - 1));
    case Op::NarrowUsat:
      return std::clamp<int64_t>(x, 0, lowMask(widthOf(to)));
    case Op::Itof:
      return toFloat(x, to);
    case Op::Utof:
      return toFloat(a, to);
    default:
      internalFault("not an operation on integers");
  }
}

// The greatest integer may round up on its way to a float, and then it is the first float that is out of range.
template <class Integer, class Float>
uint64_t saturate(Float value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value <= static_cast<Float>(Limits::min())) return Limits::min();
  if (value >= static_cast<Float>(Limits::max())) return Limits::max();
  return static_cast<Integer>(value);
}

template <class Float>
Float minimum(Float a, Float b) {
  if (std::isnan(a) || std::isnan(b)) return std::numeric_limits<Float>::quiet_NaN();
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

// Hosts differ in which NaN they give, and `printf` shows its sign. This is x86's: the first operand that is one, made
// quiet, or else a negative one.
template <class Float>
uint64_t nanFrom(std::initializer_list<Float> operands) {
  const uint64_t quiet = bitsOf(std::numeric_limits<Float>::quiet_NaN());
  for (const Float operand : operands) {
    if (std::isnan(operand)) return bitsOf(operand) | quiet;
  }
  return quiet | signBit(8 * sizeof(Float));
}

template <class Float, class Bits>
uint64_t computeFloat(Op op, Type to, uint64_t left, uint64_t right, uint64_t addend) {
  const auto a = bitCast<Float>(static_cast<Bits>(left));
  const auto b = bitCast<Float>(static_cast<Bits>(right));
  const auto c = bitCast<Float>(static_cast<Bits>(addend));
  const auto computed = [&](Float value) { return std::isnan(value) ? nanFrom({a, b, c}) : bitsOf(value); };
  switch (op) {
    case Op::Add:
      return computed(a + b);
    case Op::Sub:
      return computed(a - b);
    case Op::Mul:
      return computed(a * b);
    case Op::Div:
      return computed(a / b);
    case Op::Fma:
      return computed(fusedMultiplyAdd(a, b, c));
    case Op::Min:
      return computed(minimum(a, b));
    case Op::Max:
      return computed(-minimum(-a, -b));
    case Op::Copysign:
      return bitsOf(std::copysign(a, b));
    case Op::Neg:
      return bitsOf(-a);
    case Op::Abs:
      return bitsOf(std::fabs(a));
    case Op::Sqrt:
      return computed(std::sqrt(a));
    case Op::Floor:
      return computed(std::floor(a));
    case Op::Ceil:
      return computed(std::ceil(a));
    case Op::Trunc:
      return computed(std::trunc(a));
    case Op::Nearest:
      return computed(std::rint(a));
    case Op::Eq:
      return bitsOf(a == b);
    case Op::Ne:
      return bitsOf(a != b);
    case Op::Lt:
      return bitsOf(a < b);
    case Op::Le:
      return bitsOf(a <= b);
    case Op::Gt:
      return bitsOf(a > b);
    case Op::Ge:
      return bitsOf(a >= b);
    case Op::Ftoi:
      return to == Type::I32 ? saturate<int32_t>(a) : saturate<int64_t>(a);
    case Op::Ftou:
      return to == Type::I32 ? saturate<uint32_t>(a) : saturate<uint64_t>(a);
    case Op::Fconv:
      return toFloat(a, to);
    case Op::Bitcast:
      return left;
    default:
      internalFault("not an operation on floats");
  }
}

uint64_t computeUnmasked(Op op, Type from, Type to, uint64_t a, uint64_t b, uint64_t c) {
  switch (from) {
    case Type::I8:
      return computeInteger<uint8_t>(op, to, a, b);
    case Type::I16:
      return computeInteger<uint16_t>(op, to, a, b);
    case Type::I32:
      return computeInteger<uint32_t>(op, to, a, b);
    case Type::I64:
      return computeInteger<uint64_t>(op, to, a, b);
    case Type::F32:
      return computeFloat<float, uint32_t>(op, to, a, b, c);
    case Type::F64:
      return computeFloat<double, uint64_t>(op, to, a, b, c);
    default:
      internalFault("not a scalar");
  }
}

}  // namespace

uint64_t compute(Op op, Type from, Type to, uint64_t a, uint64_t b, uint64_t c) {
  return zeroExtend(computeUnmasked(op, from, to, a, b, c), widthOf(to));
}

}  // namespace spillway::interp
