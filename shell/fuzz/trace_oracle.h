#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/engines/run.h"

namespace spillway::fuzz {

struct TraceVerdict {
  uint64_t stops = 0;   // that were compared
  uint64_t values = 0;  // likewise, over all their frames
  std::string fault;    // the first: "at step 7, on line 9, shows n of f as 2, but in the interpreter it is 3"
};

/// Holds a call's trace, with a stop at every line, to the interpreter, which knows nothing of the table of locations:
///
/// - The stops are statements that the interpreter runs, in its order, in the same calls and with its values.
/// - None is missing for a `print`, for a store to memory, or for a call whose callee stops. Below `opt=2` none is
///   missing for any line that has code, and at any level a line whose code has run has stopped.
/// - What a `print` reads has a value. Without the optimiser, so has whatever was computed by code of its own.
/// - A trap shows the calls that led to it.
///
/// A long run is followed for its first few thousand stops.
TraceVerdict checkTrace(const std::shared_ptr<const Compilation>& compilation, const Call& call);

}  // namespace spillway::fuzz
