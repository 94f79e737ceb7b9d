#pragma once

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The compiler's messages, and then the tests. A click on either goes to its place in the source.
class ResultsPanel {
 public:
  void draw(Workspace& workspace, Panel& panel);

 private:
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
