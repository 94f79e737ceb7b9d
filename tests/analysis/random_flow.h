#pragma once

#include <cstdint>
#include <string>

#include "core/analysis/flow.h"

namespace spillway::analysis {

/// Every block can be reached from an earlier one, and has at most three successors. About half have an irreducible
/// loop. The entry assigns every value first.
Flow randomFlow(uint64_t seed);

/// A function `f` with the same blocks, `b0` and so on, and the same accesses of `v0` and so on.
std::string programOf(const Flow& flow);

}  // namespace spillway::analysis
