#pragma once

#include <cstdint>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The heap at the present step: the TLAB, the objects in the order of their addresses, and the roots that lead to
/// them.
class HeapPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  uint64_t seenStep_ = 0;
  int framesToFollow_ = 0;
};

}  // namespace spillway::web
