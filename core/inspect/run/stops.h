#pragma once

#include <compare>
#include <cstdint>
#include <set>
#include <vector>

#include "core/inspect/run/places.h"
#include "core/stepper/machine.h"

namespace spillway::inspect {

/// How deep a frame is, in a form that takes no walk of the stack. A deoptimisation leaves it as it was.
struct Depth {
  size_t calls = 0;      // the machine's
  uint32_t inlined = 0;  // into the last of those

  auto operator<=>(const Depth&) const = default;
};

/// That of the innermost frame.
Depth depthOf(const Compilation& compilation, const stepper::Machine& machine);

/// A line is about to run, and has had no effect yet.
struct Stop {
  Line line;
  Depth depth;
  const object::Stop* compiled = nullptr;  // none in the interpreter
  bool isHeader = false;  // only a breakpoint stops at a function's header, since there is no statement to step to

  /// Its code has been moved ahead of its turn, so the source may come to the line later, or never.
  bool isAhead() const { return compiled != nullptr && compiled->isAhead; }
};

/// Those that come before the machine's next step, in the order of the run. There may be several: an inlined call and
/// its callee's first line start at one instruction.
std::vector<Stop> stopsOf(const Compilation& compilation, const stepper::Machine& machine);

/// The instructions at which compiled code stops for some lines, in ascending order.
std::vector<uint64_t> addressesOf(const Compilation& compilation, const std::set<Line>& lines);

}  // namespace spillway::inspect
