#pragma once

#include "core/base/result.h"
#include "core/regalloc/allocation.h"

namespace spillway::regalloc {

/// For each safepoint, every place that holds a reference which will be read later. A value may be in two at once.
/// It fails if those are far more than the limit on recorded values.
Result<Grouped<lir::SafepointId, lir::Location>> findReferences(const lir::Function& function,
                                                                const Allocation& allocation);

}  // namespace spillway::regalloc
