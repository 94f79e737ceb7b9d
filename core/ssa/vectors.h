#pragma once

#include <optional>

#include "core/meta/lanes.h"
#include "core/ssa/function.h"

// Vectors and masks in SSA form. All that computes with them has an operation of its own, so no rule for scalars can
// match them by mistake:
//
//   Pack       a literal. Its operands are its words, as constants. No Constant is a vector or a mask
//   Lanewise   the source's `add`, `lt`, `bitcast` and so on, or a `select` by lanes or bits; `detail` says which
//   Shuffle    the vector, then the words of the lane numbers
//   Permute    a `shuffle` whose lane numbers are a variable
//   Splat, Extract, Sum and the rest are as they are written.
namespace spillway::ssa {

inline Op lanewiseOpOf(const Function& function, ValueId value) {
  return static_cast<Op>(function.values[value].detail);
}

inline bool isLanewise(const Function& function, ValueId value, Op op) {
  return function.opOf(value) == Op::Lanewise && lanewiseOpOf(function, value) == op;
}

/// The operands that spell out these bits.
std::vector<ValueId> constantWordsOf(Function& function, const WideBits& bits, Type type);

/// The bits of a constant, a Pack, or a Splat of a constant.
std::optional<WideBits> knownBitsOf(const Function& function, ValueId value);

/// For each lane of a shuffle's result, the lane that it takes.
std::vector<unsigned> shufflePatternOf(const Function& function, ValueId shuffle);

/// Whether one of those operations has operands and a result of the right types.
bool isWellTypedVectorOp(const Function& function, ValueId value);

}  // namespace spillway::ssa
