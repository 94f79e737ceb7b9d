#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/stepper/machine.h"

namespace spillway::inspect {

/// One frame that a user sees: that of a compiled function, or one of the interpreter's.
struct Activation {
  uint32_t call = 0;                    // in Machine::calls()
  std::optional<uint32_t> interpreted;  // the interpreter's number for it
};

/// The machine's calls and the interpreter's frames as one list, the outermost first. A call that has been deoptimised
/// stands for several frames if functions were inlined into it. The list is empty once the frames are gone.
std::vector<Activation> callChainOf(const stepper::Machine& machine);

}  // namespace spillway::inspect
