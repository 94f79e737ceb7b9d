#pragma once

#include <imgui_internal.h>

#include "core/analysis/loops.h"
#include "core/render/diagrams.h"
#include "web/graph/graph_layout.h"

namespace spillway::web {

/// The measures of a block, in CSS pixels.
struct BlockMetrics {
  static constexpr float kTitleHeight = 20;
  static constexpr float kRowHeight = 16;
  static constexpr float kPadding = 6;

  /// For the lines' numbers and stripes. Every block has the same.
  float gutter = 0;
};

/// A diagram, laid out both ways. An overview has only the blocks' titles.
struct Layouts {
  /// Without a nest, it is a tree.
  static Layouts of(const render::Diagram& diagram, const analysis::LoopNest* nest, bool isOverview);

  BlockMetrics metrics;
  GraphLayout downwards;
  GraphLayout rightwards;
};

/// A layout, turned the way in which it fits a panel best, and centred if there is room to spare. An overview is shrunk
/// to fit, as far as its blocks can still be told apart.
class Projection {
 public:
  Projection(const Layouts& layouts, ImVec2 room, bool isOverview);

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

}  // namespace spillway::web
