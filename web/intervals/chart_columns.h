#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "web/intervals/interval_lanes.h"

namespace spillway::web {

/// How the chart's width is shared between the instructions' text and the lanes, in cells of a monospaced font.
struct ChartColumns {
  struct Column {
    const Lane* lane;
    size_t width;
  };

  /// With more lanes than fit, only those with something between `top` and `bottom` take room. Names and text are cut
  /// only where the room does not hold them.
  static ChartColumns of(std::span<const Lane> lanes, Tick top, Tick bottom, size_t longestText, size_t room);

  size_t textWidth = 0;
  std::vector<Column> lanes;
};

}  // namespace spillway::web
