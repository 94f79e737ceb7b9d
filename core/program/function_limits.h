#pragma once

#include "core/meta/options.h"
#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// Whether it keeps to the limits on parameters, instructions and a switch's labels.
bool checkLimits(const Function& function, Problems& problems);

/// Reports a type that the processor has no registers for.
void checkProcessorLevel(const Function& function, const Draft& draft, Cpu cpu, Problems& problems);

}  // namespace spillway::program
