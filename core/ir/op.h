#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/ir/node_size.h"
#include "core/meta/lanes.h"

namespace spillway {

// The order matters: the predicates below test ranges, and tables of comparisons follow it.
// clang-format off
enum class Op : uint8_t {
  Add, Sub, Mul, Div, Rem, Udiv, Urem, And, Or, Xor, Min, Max, Umin, Umax, Copysign,
  Shl, Shr, Ushr, Rotl, Rotr,
  Neg, Abs, Not, Clz, Ctz, Popcnt, Sqrt, Floor, Ceil, Trunc, Nearest,
  Eq, Ne, Lt, Le, Gt, Ge, Ult, Ule, Ugt, Uge,
  Sext, Zext, Narrow, Itof, Utof, Ftoi, Ftou, Fconv, Bitcast,
  Splat, Extract, Insert, Shuffle, Sum,
  Select, Slot, Load, Store, Len, Call, Print,
  New, Get, Set, Collect, Guard, Deopt, Lock, Unlock, Locked,
  Jump, Br, Switch, Ret, Throw, Trap,
  // These have no name in the text.
  Deoptimise, Pack, Lanewise, Copy, Constant, Parameter, Phi, LoadLocal, StoreLocal,
  NewArray, LoadElement, StoreElement, MulHigh, UmulHigh,
  State, Virtual, Snapshot,
};
// clang-format on

/// How an operation's operands and result relate, which is all that parsing and checking need to know of most.
enum class Signature : uint8_t {
  Unary,       // T -> T
  Binary,      // T, T -> T
  Shift,       // T, any integer -> T
  Comparison,  // T, T -> i32
  Conversion,  // a variable -> the stated type
  Select,      // any integer, T, T -> T
  Special,
};

enum class Domain : uint8_t { Integers, Floats, Numbers, Any };

struct OpInfo {
  Op op;
  std::string_view name;
  Signature signature;
  Domain domain;  // of T, or of a conversion's operand
  NodeSize size;  // that of its nearest twin in Graal
  std::string_view twin;
};

std::span<const OpInfo> operationTable();
const OpInfo& infoOf(Op op);
inline std::string_view nameOf(Op op) { return infoOf(op).name; }

/// The operation that a word of the text names, whatever its case.
std::optional<Op> opNamed(std::string_view word);

constexpr bool hasName(Op op) { return op < Op::Deoptimise; }
constexpr bool isTerminator(Op op) { return op >= Op::Jump && op <= Op::Deoptimise; }
constexpr bool isComparison(Op op) { return op >= Op::Eq && op <= Op::Uge; }
constexpr bool isUnsignedComparison(Op op) { return op >= Op::Ult && op <= Op::Uge; }
constexpr bool isMinOrMax(Op op) { return op >= Op::Min && op <= Op::Umax; }
constexpr bool isDivision(Op op) { return op >= Op::Div && op <= Op::Urem; }

/// Whether it has to do with vectors or masks alone. In SSA form, no other arithmetic but `select` has any.
constexpr bool isVectorOp(Op op) { return (op >= Op::Splat && op <= Op::Sum) || op == Op::Pack || op == Op::Lanewise; }

/// Whether the result depends on the operands alone. A division may still trap.
constexpr bool isArithmetic(Op op) {
  return op <= Op::Select || op == Op::MulHigh || op == Op::UmulHigh || isVectorOp(op);
}

constexpr bool contains(Domain domain, Type type) {
  if (domain == Domain::Any) return true;
  if (domain == Domain::Numbers) return !isReference(type);
  return domain == Domain::Integers ? isInteger(type) : isFloat(type);
}

/// Whether arithmetic, a shift or a comparison takes operands of this type, which may be a vector or a mask.
bool worksOn(Op op, Type type);

/// Whether a value of the first type can be the result of comparing two such vectors.
constexpr bool holdsTruthsOf(Type truths, Type vector) {
  return isMask(truths) ? widthOf(truths) >= laneCountOf(vector) : truths == truthVectorOf(vector);
}

/// Whether a mask can choose between the lanes of two such vectors, or an integer vector between their bits.
constexpr bool selectsLanesOf(Type condition, Type vector) {
  if (!isVector(vector)) return false;
  if (isMask(condition)) return holdsTruthsOf(condition, vector);
  return isVector(condition) && isInteger(laneTypeOf(condition)) && sizeOf(condition) == sizeOf(vector);
}

constexpr bool isCommutative(Op op) {
  return op == Op::Add || op == Op::Mul || op == Op::And || op == Op::Or || op == Op::Xor || isMinOrMax(op) ||
         op == Op::Eq || op == Op::Ne;
}

/// The comparison that gives the same answer with its operands exchanged.
Op mirrored(Op comparison);

/// The comparison of integers that gives the opposite answer. Floats have none, because of NaN.
Op opposite(Op comparison);

/// Whether a conversion goes from one type to the other.
bool converts(Op conversion, Type from, Type to);

}  // namespace spillway
