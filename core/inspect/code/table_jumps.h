#pragma once

#include <cstdint>
#include <vector>

#include "core/compile/compilation.h"

namespace spillway::inspect {

/// Two instructions of one function.
struct TableJump {
  uint32_t jump = 0;
  uint32_t target = 0;
};

/// Where the indirect jumps of a function in assembly lead. A jump has a table if the instructions just before it name
/// one, or if the function has no other. Else it leads nowhere that is known.
std::vector<TableJump> findTableJumps(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
