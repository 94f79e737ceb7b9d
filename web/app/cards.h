#pragma once

#include "web/app/arrangement.h"
#include "web/app/views.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Draws each card that shows: its title or tabs, and its open panel.
void drawCards(Workspace& workspace, const Views& views, Arrangement& arrangement);

}  // namespace spillway::web
