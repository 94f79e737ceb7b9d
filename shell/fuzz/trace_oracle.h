#pragma once

#include <memory>
#include <string>

#include "core/engines/run.h"
#include "shell/fuzz/tally.h"

namespace spillway::fuzz {

struct TraceVerdict {
  Tally tally;
  std::string fault;  // the first: "at step 7, on line 9, shows n of f as 2, but in the interpreter it is 3"
};

/// Holds a call's trace, with a stop at every line, to the interpreter, which knows nothing of the table of locations:
///
/// - The stops are statements that the interpreter runs, in its order, in the same calls and with its values.
/// - None is missing for a `print`, for a store to memory, for a call whose callee stops, or for a line whose code
/// runs.
/// - What a line reads has its value, but for the excuses in excuses.h.
/// - A trap shows the calls that led to it.
///
/// A long run is followed for its first few thousand stops.
TraceVerdict checkTrace(const std::shared_ptr<const Compilation>& compilation, const Call& call);

}  // namespace spillway::fuzz
