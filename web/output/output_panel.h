#pragma once

#include <cstddef>

#include "web/parts/views.h"

namespace spillway::web {

class OutputPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  size_t seenSize_ = 0;
  int framesToFollow_ = 0;
};

}  // namespace spillway::web
