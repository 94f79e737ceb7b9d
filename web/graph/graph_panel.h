#pragma once

#include "web/document/function_key.h"
#include "web/graph/flow_graph.h"
#include "web/parts/selection_follower.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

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
