#pragma once

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The selected safepoint: its reference map, and its chain of frames. In a run they have their values, on either side
/// of a deoptimisation.
class SafepointPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
