#pragma once

#include "web/levels/levels.h"
#include "web/parts/views.h"

namespace spillway::web {

class LevelsPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  Levels levels_;
};

}  // namespace spillway::web
