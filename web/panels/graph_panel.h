#pragma once

#include "web/model/flow_graph.h"
#include "web/model/function_key.h"
#include "web/model/workspace.h"
#include "web/panels/selection_follower.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The control flow graph of the machine code of the function in view.
class GraphPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  void drawZoomButton(const ScrollArea& scroll);

  bool showsOverview_ = false;
  FunctionKey key_;
  FlowGraph graph_;
  SelectionFollower follower_;
};

}  // namespace spillway::web
