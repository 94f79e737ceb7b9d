#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "core/base/enum_table.h"
#include "core/ir/op_table.h"
#include "core/meta/lanes.h"

namespace spillway {

constexpr size_t kOpCount = countRows(rowOfOperation);
inline constexpr auto kOpRows = tabulate<kOpCount>(rowOfOperation);

/// The operations that a predicate picks.
template <bool (*Holds)(Op)>
inline constexpr auto kOpsThat = membersWhere<Op, kOpCount, Holds>();

constexpr const OpInfo& infoOf(Op op) { return kOpRows[static_cast<size_t>(op)]; }
constexpr std::string_view nameOf(Op op) { return infoOf(op).name; }
constexpr bool hasAnyOf(Op op, Traits traits) { return (infoOf(op).traits & traits) != 0; }

/// The operation that a word of the text names, whatever its case.
std::optional<Op> opNamed(std::string_view word);

constexpr bool hasName(Op op) { return !hasAnyOf(op, trait::kInternal); }
constexpr bool isTerminator(Op op) { return hasAnyOf(op, trait::kTerminator); }
constexpr bool isSafepoint(Op op) { return hasAnyOf(op, trait::kSafepoint); }
constexpr bool isCall(Op op) { return hasAnyOf(op, trait::kCalls); }
constexpr bool usesRawMemory(Op op) { return hasAnyOf(op, trait::kRaw); }
constexpr bool isManaged(Op op) { return hasAnyOf(op, trait::kManaged); }
constexpr bool isLoad(Op op) { return hasAnyOf(op, trait::kLoad); }
constexpr bool isStore(Op op) { return hasAnyOf(op, trait::kStore); }
/// Itself, that is: a call leaves that to its callee.
constexpr bool writesMemory(Op op) { return hasAnyOf(op, trait::kStore | trait::kWrites); }
constexpr bool isDescription(Op op) { return hasAnyOf(op, trait::kDescribes); }

/// Whether it can go if nothing uses it, once its checks are made.
constexpr bool onlyGivesValue(Op op) {
  return hasAnyOf(op, trait::kPure | trait::kLoad | trait::kDescribes | trait::kPassesOn | trait::kMakesValue);
}

constexpr bool isArithmetic(Op op) { return hasAnyOf(op, trait::kPure); }
constexpr bool isCommutative(Op op) { return hasAnyOf(op, trait::kCommutes); }
constexpr bool isIdempotent(Op op) { return hasAnyOf(op, trait::kIdempotent); }
constexpr bool isMinOrMax(Op op) { return hasAnyOf(op, trait::kChooses); }
constexpr bool isDivision(Op op) { return hasAnyOf(op, trait::kDivides); }
constexpr bool isUnsigned(Op op) { return hasAnyOf(op, trait::kUnsigned); }
/// In SSA form, no other arithmetic but `select` has any vectors or masks.
constexpr bool isVectorOp(Op op) { return hasAnyOf(op, trait::kVector); }

constexpr bool isComparison(Op op) { return infoOf(op).signature == Signature::Comparison; }
constexpr bool asksOverflow(Op op) { return infoOf(op).signature == Signature::Overflow; }
/// Whether it answers a question about its operands: for scalars, with an i32 that is 1 or 0.
constexpr bool givesTruth(Op op) { return isComparison(op) || asksOverflow(op); }
constexpr bool isConversion(Op op) { return infoOf(op).signature == Signature::Conversion; }
constexpr bool isUnsignedComparison(Op op) { return isComparison(op) && isUnsigned(op); }
/// Whether it asks which operand is the lesser, taking integers as signed.
constexpr bool isSignedOrdering(Op op) { return isComparison(op) && !isCommutative(op) && !isUnsigned(op); }
constexpr Op mirrored(Op comparison) { return *infoOf(comparison).mirror; }
constexpr Op opposite(Op comparison) { return *infoOf(comparison).opposite; }

constexpr bool contains(Domain domain, Type type) {
  if (domain == Domain::Any) return true;
  if (domain == Domain::Numbers) return isNumeric(type);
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

/// Whether a conversion goes from one type to the other. All but `bitcast` take a vector lane by lane.
bool converts(Op conversion, Type from, Type to);

/// What an operation of vectors alone gives for a first operand of this type. Type::None if it does not take one.
Type resultOfVectorOp(Op op, Type vector);

}  // namespace spillway
