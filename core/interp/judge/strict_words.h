#pragma once

#include <optional>
#include <string>

#include "core/interp/judge/violation.h"

namespace spillway::interp {

/// What a strict function has done, in Bril's terms of cells and variables, to follow "line 7". It gives nothing for
/// what only another language's code can lead to.
std::optional<std::string> describeStrictDeed(const Violation& violation, const StatementIndex& statements);

}  // namespace spillway::interp
