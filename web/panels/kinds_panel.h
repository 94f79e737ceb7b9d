#pragma once

#include "web/model/workspace.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The 33 machine kinds. Those of the function in view are marked.
void drawKinds(Workspace& workspace, const Panel& panel);

}  // namespace spillway::web
