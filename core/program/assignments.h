#pragma once

#include <cstdint>

#include "core/program/program.h"

namespace spillway::program {

/// On which of the paths to a statement a variable is assigned.
enum class Assigned : uint8_t { Never, Sometimes, Always };

/// The statement must be reachable.
IdMap<VariableId, Assigned> assignedBefore(const Function& function, uint32_t statement);

}  // namespace spillway::program
