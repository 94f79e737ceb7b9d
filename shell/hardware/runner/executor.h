#pragma once

#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/runner/address_space.h"

namespace spillway::hardware {

/// Runs a call to its end, serving the runtime's entries on the way.
Outcome execute(const guest::Launch& launch, AddressSpace& memory, bool isTraced = false);

/// Repeats a call for about `budgetSeconds`. There is no timing if a call does not return.
std::optional<Timing> timeCalls(const guest::Launch& launch, AddressSpace& memory, double budgetSeconds);

}  // namespace spillway::hardware
