#pragma once

#include "web/document/function_key.h"
#include "web/graph/flow_graph.h"
#include "web/parts/selection_follower.h"
#include "web/parts/views.h"

namespace spillway::web {

class GraphPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void drawZoomButton(const ScrollArea& scroll);

  bool showsOverview_ = false;
  FunctionKey key_;
  FlowGraph graph_;
  SelectionFollower follower_;
};

}  // namespace spillway::web
