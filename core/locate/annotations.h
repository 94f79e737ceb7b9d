#pragma once

#include "core/locate/locate.h"

// The parts of the table that do not change as the code runs.
namespace spillway::locate {

/// Its frames, slots, labels and jump tables.
void describeFunction(const Compiled& compiled, object::Locations& table);

/// Where each comes from and what it is for, and the arguments that they pass in memory.
void describeInstructions(const Compiled& compiled, object::Locations& table);

}  // namespace spillway::locate
