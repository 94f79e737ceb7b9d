#pragma once

#include "core/locate/locate.h"

namespace spillway::locate {

/// Adds the chronicle, the stops and each instruction's moments.
void writeChronicle(const Compiled& compiled, object::Locations& table);

}  // namespace spillway::locate
