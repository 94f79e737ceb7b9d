#pragma once

#include "core/source/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// The SSA form of a checked function. With Locals::Stack its variables stay in memory, and only what is computed from
/// them is in SSA form.
Function build(const source::Program& program, FunctionId function);

}  // namespace spillway::ssa
