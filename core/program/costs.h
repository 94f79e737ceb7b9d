#pragma once

#include <cstdint>

#include "core/base/diagnostic.h"
#include "core/program/program.h"

namespace spillway::program {

/// What the limits that are proportional to a program's length count.
uint64_t countInstructions(const Program& program);

/// Holds a checked program to the limits on what takes far more room in code than in the text: the items that it
/// prints, and the values that its safepoints must record. It also sets Program::affordsWholeFrames.
void checkCosts(Program& program, Diagnostics& diagnostics);

}  // namespace spillway::program
