#pragma once

#include "core/locate/tracker.h"

namespace spillway::locate {

/// What is known at the start of each block, on every path to it.
IdMap<lir::BlockId, Knowledge::Version> findEntries(const Compiled& compiled, Tracker& tracker, Schedule& schedule);

}  // namespace spillway::locate
