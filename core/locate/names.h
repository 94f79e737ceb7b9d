#pragma once

#include "core/locate/locate.h"

namespace spillway::locate {

/// Adds the variables that each virtual register and each instruction are named after. It needs the chronicle.
void addNames(const Compiled& compiled, object::Locations& table);

}  // namespace spillway::locate
