#pragma once

#include <string>

#include "web/run/runner.h"
#include "web/sheet/phrase.h"

namespace spillway::web {

/// "step 11 of 43", "step 11 of 20,000,000 or more".
std::string progressOf(const DebugSession& session);

/// All that the marks in the source and the listing show, for someone who hears the page: "Step 11, at a breakpoint.
/// In `fact`, line 9: `r = call fact(n)`. Next instruction: `call fact`. Now `n` is `2`." The run must be paused.
Phrase whereaboutsOf(const Runner& run, const Document& document);

}  // namespace spillway::web
