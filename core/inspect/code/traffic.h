#pragma once

#include <cstdint>

#include "core/compile/compilation.h"

namespace spillway::inspect {

/// The instructions that a register allocator has added to a function, as they stand in its code.
struct Traffic {
  uint32_t spills = 0;   // stores to slots
  uint32_t reloads = 0;  // reads of them, by a load or as an operand
  uint32_t moves = 0;    // all others that carry a value
};

Traffic trafficOf(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
