#pragma once

#include "core/regalloc/problem.h"
#include "core/regalloc/record/record.h"

namespace spillway::regalloc {

/// Linear scan on SSA form with interval splitting, after Wimmer and Franz. Each decision is added to `record`, unless
/// that is null.
void scanLinearly(const Problem& problem, Allocation& allocation, Scan* record);

}  // namespace spillway::regalloc
