#pragma once

#include "web/model/workspace.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The counters at the present step, as bars. Each leads to the instructions that raise it, and to the steps that do.
void drawCounters(Workspace& workspace, const Panel& panel);

}  // namespace spillway::web
