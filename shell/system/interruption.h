#pragma once

#include <atomic>

namespace spillway::shell {

/// From now on, Ctrl-C and its kin only set this flag, so that what has been done so far can still be shown.
const std::atomic<bool>& deferInterruptions();

/// If one has come, ends the process as it would have. A shell's loop stops only for that.
void yieldToInterruption();

/// Sets the same flag with no signal behind it, for when going on would be of no use.
void giveUp();

}  // namespace spillway::shell
