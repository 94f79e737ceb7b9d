#pragma once

#include <array>
#include <cstdint>

#include "core/interp/arithmetic.h"

namespace spillway::interp {

/// An operand of which some bits may be unset. Where they are, those of `value` mean nothing.
struct PartlySet {
  Value value;
  WideBits unset{};
  /// Operands with the same number are one variable, so whatever its unset bits are, they are the same in both.
  uint8_t identity = 0;
};

struct UnsetResult {
  WideBits unset{};
  uint32_t trials = 0;  // how often the operation was computed
};

/// The bits of an operation's result that depend on unset bits of its operands. An integer divisor must be set.
///
/// It tries the operation with those bits filled in several ways, and sees what changes. So it has no rule of its own
/// to get wrong, and never calls a bit unset that the set ones decide. The ways are chosen so that it misses none for
/// an operation that only moves or masks bits, nor for a comparison of integers.
UnsetResult unsetBitsOf(Op op, Type result, const std::array<PartlySet, 3>& operands);

}  // namespace spillway::interp
