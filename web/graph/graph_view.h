#pragma once

#include "web/graph/graph_feature.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// A layout, turned the way in which it fits a panel best, and centred if there is room to spare. An overview is shrunk
/// to fit, as far as its blocks can still be told apart.
class Projection {
 public:
  Projection(const FlowGraph& graph, ImVec2 room, bool isOverview);

  const GraphLayout& layout() const { return *layout_; }
  ImVec2 size() const { return size_; }
  bool fitsAtFullSize() const { return fits_; }
  float scale() const { return scale_; }
  ImVec2 of(GraphPoint point) const;
  ImRect of(const GraphBox& box) const { return {of(box.min), of(box.max)}; }

 private:
  bool flowsDown_;
  bool fits_;
  float scale_;
  const GraphLayout* layout_;
  ImVec2 size_;
  ImVec2 margin_;
};

void drawGraph(GraphFeature& feature, const Projection& projection, const ScrollArea& scroll);

}  // namespace spillway::web
