#pragma once

#include "core/source/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Whether an instruction's operands and result are as its operation demands.
bool isWellTyped(ValueId value, const Function& function, const source::Program& program);

}  // namespace spillway::ssa
