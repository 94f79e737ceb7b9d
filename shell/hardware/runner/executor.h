#pragma once

#include <memory>

#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"
#include "shell/hardware/protocol.h"
#include "shell/hardware/runner/address_space.h"
#include "shell/hardware/runner/parent.h"

namespace spillway::hardware {

struct Job {
  std::shared_ptr<const guest::Image> image;
  const guest::Launch& launch;
  protocol::Mode mode;
  AddressSpace& memory;
};

/// Runs a call to its end, serving the runtime's entries and running the interpreter on the way. If an instruction
/// raises a signal, `signal` tells of it, and the outcome has only the output and the counters.
Outcome execute(const Job& job, Reply& reply, protocol::Signal& signal);

}  // namespace spillway::hardware
