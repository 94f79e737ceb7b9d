#pragma once

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The counters at the present step, as bars. Each leads to the instructions that raise it, and to the steps that do.
void drawCounters(Workspace& workspace, const Panel& panel);

}  // namespace spillway::web
