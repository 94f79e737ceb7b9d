#pragma once

#include <cstddef>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// What the run has printed up to the present step.
class OutputPanel {
 public:
  void draw(const Workspace& workspace, const Panel& panel);

 private:
  size_t seenSize_ = 0;
  int framesToFollow_ = 0;
};

}  // namespace spillway::web
