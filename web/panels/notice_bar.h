#pragma once

#include "web/model/workspace.h"

namespace spillway::web {

/// Floats the workspace's notice, if it has one, over the bottom of the page.
void drawNotice(Workspace& workspace);

}  // namespace spillway::web
