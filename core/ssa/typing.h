#pragma once

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Whether an instruction's operands and result are as its operation demands.
bool isWellTyped(ValueId value, const Function& function, const program::Program& program);

}  // namespace spillway::ssa
