#pragma once

#include "core/analysis/flow.h"
#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::pipeline {

/// With the names and the blocks of its printed form, in which a phi is a label's parameter and a jump reads its input.
analysis::Flow flowOf(const ssa::Function& function, const program::Program& program);

}  // namespace spillway::pipeline
