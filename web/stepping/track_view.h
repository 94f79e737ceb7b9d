#pragma once

#include <imgui_internal.h>

#include "web/workspace/workspace.h"

namespace spillway::web {

/// The timeline of the run, which there must be, under its step and the remark on it.
void drawTimeline(Workspace& workspace, const ImRect& area);

}  // namespace spillway::web
