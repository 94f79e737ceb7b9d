#pragma once

#include <cstdint>

#include "core/ir/op.h"

namespace spillway::opt {

/// The result of an arithmetic operation other than `select`, on constants whose first has the type `from`. A divisor
/// must not be an integer zero. Every NaN that it makes is the canonical one, so that the bytes are the same on any
/// host. Only `fma` reads `c`.
///
/// The interpreter has arithmetic of its own on purpose: each is the other's check.
uint64_t evaluate(Op op, Type from, Type to, uint64_t a, uint64_t b, uint64_t c = 0);

}  // namespace spillway::opt
