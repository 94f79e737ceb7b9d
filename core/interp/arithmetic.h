#pragma once

#include <cstdint>

#include "core/ir/op.h"

namespace spillway::interp {

/// What the language says that an operation gives, written with C++'s own types and sharing nothing with the optimiser.
/// `from` is the first operand's type, values are zero-extended bits, and a divisor is not an integer zero.
/// Only `fma` reads `c`.
uint64_t compute(Op op, Type from, Type to, uint64_t a, uint64_t b, uint64_t c = 0);

}  // namespace spillway::interp
