#pragma once

#include <string>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// The function as source text that parses again and means the same. Phis appear as the parameters of labels.
std::string print(const Function& function, const program::Program& program);

}  // namespace spillway::ssa
