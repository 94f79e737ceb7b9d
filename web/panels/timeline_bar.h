#pragma once

#include <imgui_internal.h>

#include "web/model/workspace.h"

namespace spillway::web {

/// The bar along the bottom: the call to step, the buttons that move through it, and its timeline. Returns whether the
/// call's field has the keys.
bool drawTimelineBar(Workspace& workspace, const ImRect& area);

}  // namespace spillway::web
