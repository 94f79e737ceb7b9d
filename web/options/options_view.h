#pragma once

#include "web/workspace/workspace.h"

namespace spillway::web {

/// A menu for each option, side by side. They hold no state: they show what the text says, and edit its `options` line.
void drawOptionMenus(Workspace& workspace);
float optionMenusWidth(const Workspace& workspace);

/// The same behind one button, for a bar with less room.
void drawFoldedOptionMenus(Workspace& workspace);

}  // namespace spillway::web
