#pragma once

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The flags and the registers at the present step, each register with the variable that it holds. Vectors come first,
/// as lanes, and masks as bits.
class RegistersPanel {
 public:
  void draw(Workspace& workspace, Panel& panel);

 private:
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
