#pragma once

#include "web/intervals/intervals_feature.h"
#include "web/ui/rows.h"

namespace spillway::web {

RowGrid chartGrid();

/// Draws the part of the chart that is in view, after scrolling sideways to the explained spill if that is asked for.
/// Returns the width that it needs.
float drawIntervalsChart(IntervalsFeature& feature, ScrollArea& scroll, bool revealsSpill);

}  // namespace spillway::web
