#pragma once

#include <cstdint>

#include "core/meta/options.h"
#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// What the limits that are proportional to a program's length count.
uint64_t countInstructions(const Draft& draft);

struct Costs {
  bool affordsWholeFrames = false;  // it would keep to the limit even if each safepoint recorded every variable
};

/// Holds a draft that is right otherwise to the limits on what takes far more room in code than in a text: the items
/// that it prints, and the values that its safepoints must record.
Costs checkCosts(const Draft& draft, const Options& options, Problems& problems);

}  // namespace spillway::program
