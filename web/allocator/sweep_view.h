#pragma once

#include <imgui_internal.h>

#include "web/allocator/allocator_feature.h"

namespace spillway::web {

/// A row of bars for each value, with the instructions from left to right and a line at the scan's position.
void drawSweep(AllocatorFeature& feature, const ImRect& area, bool revealsStep);

}  // namespace spillway::web
