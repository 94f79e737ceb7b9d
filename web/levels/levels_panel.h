#pragma once

#include "web/levels/levels.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The function in view, compiled for v2, v3 and v4, side by side.
class LevelsPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  Levels levels_;
};

}  // namespace spillway::web
