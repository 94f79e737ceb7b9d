#pragma once

#include <array>
#include <cstddef>

#include "web/ui/theme.h"

namespace spillway::web {

/// For a register, by its place among those of its class. They repeat, so its name always goes with it. Red is kept for
/// conflicts and spills.
inline ImU32 hueOfRegister(size_t place) {
  const Palette& hues = palette();
  const std::array order = {hues.blue, hues.orange, hues.green, hues.pink, hues.yellow, hues.violet, hues.teal};
  return order[place % order.size()];
}

}  // namespace spillway::web
