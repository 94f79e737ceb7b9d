#pragma once

#include <imgui_internal.h>

#include "web/parts/text_field.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The bar along the bottom: the call to step, the buttons that move through it, and its timeline.
void drawTimelineBar(Workspace& workspace, TextField& callField, const ImRect& area);

/// A narrow bar takes several rows.
float timelineBarHeight(const Workspace& workspace, float width);

}  // namespace spillway::web
