#pragma once

#include <cstdint>

#include "core/runtime/guest.h"

namespace spillway::hardware {

/// The registers from which the guest makes a launch's call `count` times in a row, and then exits as if it had made it
/// once. Switching in and out for each call would take a hundred times as long as a small function does.
guest::Registers prepareRepetition(const guest::Launch& launch, uint64_t count);

}  // namespace spillway::hardware
