#pragma once

#include <cstdint>

#include "core/ir/op.h"

namespace spillway::interp {

/// References and pointers are compared, and cast, as their addresses are.
constexpr Type asNumber(Type type) { return isNumeric(type) ? type : Type::I64; }

/// What the language says that an operation gives, written with C++'s own types and sharing nothing with the optimiser.
/// `from` is the first operand's type, values are zero-extended bits, and a divisor is not an integer zero.
/// Only `fma` reads `c`.
uint64_t compute(Op op, Type from, Type to, uint64_t a, uint64_t b, uint64_t c = 0);

struct Value {
  Type type = Type::None;
  WideBits bits{};

  /// A scalar, such as a shift's count, is the same in every lane.
  uint64_t operator[](size_t lane) const { return isVector(type) ? laneAt(bits, laneTypeOf(type), lane) : bits[0]; }
};

/// The same for numbers, vectors and masks alike, and for `select`.
WideBits computeValue(Op op, Type result, const Value& a, const Value& b, const Value& c);

}  // namespace spillway::interp
