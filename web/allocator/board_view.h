#pragma once

#include <imgui_internal.h>

#include "web/allocator/allocator_feature.h"

namespace spillway::web {

/// The graph on a ring that fills `area`, or scrolls if its nodes need more room.
void drawBoard(AllocatorFeature& feature, const ImRect& area);

}  // namespace spillway::web
