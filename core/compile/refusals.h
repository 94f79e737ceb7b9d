#pragma once

#include "core/base/diagnostic.h"
#include "core/compile/pipeline.h"

namespace spillway::pipeline {

/// Warns of each variable that the allocator could not always keep in the register that it asked for.
void warnOfRefusals(const Job& job, Diagnostics& diagnostics);

}  // namespace spillway::pipeline
