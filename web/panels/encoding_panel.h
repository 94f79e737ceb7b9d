#pragma once

#include "web/model/workspace.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// One instruction, field by field and bit by bit.
class EncodingPanel {
 public:
  void draw(const Workspace& workspace, const Panel& panel);

 private:
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
