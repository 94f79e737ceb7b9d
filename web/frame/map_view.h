#pragma once

#include "web/frame/frame_feature.h"
#include "web/frame/map_layout_view.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The bar, and a ribbon from each stretch of it to the row that says whose it is and why.
void drawFrameMap(FrameFeature& feature, const MapLayout& layout, const ScrollArea& scroll);

}  // namespace spillway::web
