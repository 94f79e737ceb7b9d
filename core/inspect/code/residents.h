#pragma once

#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/interval_report.h"
#include "core/inspect/code/variables.h"

namespace spillway::inspect {

/// The variables that the allocator never sees, since they have slots of their own: stack arrays, and under
/// `locals=stack` all the others.
std::vector<ValueReport> reportOnResidents(const Compilation& compilation, FunctionId function,
                                           const Variables& variables);

}  // namespace spillway::inspect
