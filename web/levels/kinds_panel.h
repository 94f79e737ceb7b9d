#pragma once

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The 33 machine kinds. Those of the function in view are marked.
void drawKinds(Workspace& workspace, const Panel& panel);

}  // namespace spillway::web
