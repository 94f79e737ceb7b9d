#pragma once

#include <optional>
#include <string>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// The first rule of the SSA form that the function breaks, if it breaks any. `program` gives its callees' signatures.
std::optional<std::string> verify(const Function& function, const program::Program& program);

}  // namespace spillway::ssa
