#pragma once

#include "web/intervals/chart_area_view.h"

namespace spillway::web {

/// A lane's title, its bars with their places, and a dot for each use.
void drawLane(IntervalsFeature& feature, const Lane& lane, const ChartArea& area);

}  // namespace spillway::web
