#pragma once

#include "web/parts/views.h"

namespace spillway::web {

class SafepointPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  float height_ = 0;  // of what was last drawn
};

}  // namespace spillway::web
