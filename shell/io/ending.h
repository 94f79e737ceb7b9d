#pragma once

#include "core/engines/run.h"
#include "shell/io/exit_status.h"

namespace spillway::shell {

/// What follows a call's own output: its result, and on standard error its counters and what else has ended it.
void printEnding(const Compilation& compilation, const Call& call, const Outcome& outcome, double timeoutSeconds);

/// On standard error, in the form of a compiler's warnings.
void printViolations(const Compilation& compilation, const Outcome& outcome);

ExitStatus exitStatusOf(const Outcome& outcome);

}  // namespace spillway::shell
