#pragma once

#include <functional>
#include <string>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Whether a call of a function can end in a throw. To say so wrongly only makes the text longer.
using MayThrow = std::function<bool(FunctionId)>;

/// The function as source text that parses again and means the same. Phis appear as the parameters of labels.
std::string print(
    const Function& function, const program::Program& program,
    const MayThrow& mayThrow = [](FunctionId) { return true; });

}  // namespace spillway::ssa
