#pragma once

#include <optional>
#include <vector>

#include "web/intervals/interval_lanes.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

struct ChartResult {
  float width = 0;  // that what is in view needs
  std::optional<uint32_t> clickedSpill;
};

/// From the top of the chart. The row after the last has its bottom.
float chartRowTop(size_t row);

/// Draws the part of the chart that is in view, for the function that is.
ChartResult drawIntervalsChart(Workspace& workspace, const inspect::IntervalReport& intervals,
                               const std::vector<Lane>& lanes, const ScrollArea& scroll);

}  // namespace spillway::web
