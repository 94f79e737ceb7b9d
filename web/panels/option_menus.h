#pragma once

#include "web/model/workspace.h"

namespace spillway::web {

/// A menu for each option worth playing with, in ImGui's flow, wrapping before `right`. They hold no state: they show
/// what the text says, and edit its `options` line.
void drawOptionMenus(Workspace& workspace, float right);

}  // namespace spillway::web
