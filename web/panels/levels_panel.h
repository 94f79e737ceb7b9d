#pragma once

#include "web/model/levels.h"
#include "web/model/workspace.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The function in view, compiled for v2, v3 and v4, side by side.
class LevelsPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  Levels levels_;
};

}  // namespace spillway::web
