#pragma once

#include <cstdint>
#include <optional>
#include <tuple>

#include "web/graph/projection_view.h"
#include "web/graph/stage_feature.h"
#include "web/parts/selection_follower.h"

namespace spillway::web {

/// Draws a diagram of a feature's blocks in an area that scrolls, and keeps the block in focus in view.
class DiagramView {
 public:
  enum class Shape : uint8_t { Graph, Tree };

  DiagramView(StageFeature& feature, Shape shape) : feature_(feature), shape_(shape) {}

  /// `widest` has the same blocks and rows. It sets their sizes, and changes only with the feature's revision.
  void draw(const render::Diagram& diagram, const render::Diagram& widest, const ImRect& area);
  void draw(const render::Diagram& diagram, const ImRect& area) { draw(diagram, diagram, area); }

 private:
  void layOut(const render::Diagram& diagram);
  void drawZoomButton(const ImRect& view);

  StageFeature& feature_;
  Shape shape_;
  bool showsOverview_ = false;
  Layouts layouts_;
  std::tuple<uint64_t, bool, float> laidOutFor_;  // the revision, the overview and the scale
  SelectionFollower follower_;
  std::optional<uint32_t> focus_;
  ImVec2 room_;
};

}  // namespace spillway::web
