#pragma once

#include <memory>

#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/runner/address_space.h"

namespace spillway::hardware {

struct Job {
  std::shared_ptr<const guest::Image> image;
  const guest::Launch& launch;
  AddressSpace& memory;
};

/// Runs a call to its end, serving the runtime's entries and running the interpreter on the way.
Outcome execute(const Job& job, bool isTraced = false);

/// Repeats a call for about `budgetSeconds`. There is no timing if a call does not return.
std::optional<Timing> timeCalls(const Job& job, double budgetSeconds);

}  // namespace spillway::hardware
