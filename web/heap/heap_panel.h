#pragma once

#include <cstdint>

#include "web/parts/views.h"

namespace spillway::web {

class HeapPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  uint64_t seenStep_ = 0;
  int framesToFollow_ = 0;
};

}  // namespace spillway::web
