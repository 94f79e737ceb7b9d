#pragma once

#include <cstdint>

#include "core/locate/locate.h"

namespace spillway::locate {

enum class Stopping : uint8_t {
  Never,
  InTurn,  // where the interpreter would start it
  Ahead,   // where a pass has put its code
};

/// Where each point stops, if it does.
IdMap<PointId, Stopping> findStopping(const Compiled& compiled);

}  // namespace spillway::locate
