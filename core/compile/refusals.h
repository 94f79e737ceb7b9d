#pragma once

#include "core/compile/pipeline.h"
#include "core/program/problems.h"

namespace spillway::pipeline {

/// Warns of each variable that the allocator could not always keep in the register that it asked for.
void warnOfRefusals(const Job& job, program::Problems& problems);

}  // namespace spillway::pipeline
