#include "web/graph/projection_view.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/utf8.h"
#include "web/ui/draw.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

constexpr float kLeastScale = 0.3f;

ImVec2 turned(GraphPoint point, bool flowsDown) {
  return flowsDown ? px(point.across, point.along) : px(point.along, point.across);
}

// A cell is a whole number of device pixels, and so at some scales not of CSS pixels.
float lengthOfCells(size_t count) {
  constexpr size_t kMostCells = 52;  // a longer row is cut short, and has a tooltip
  return draw::widthOfCells(fonts().smallCode, std::min(count, kMostCells)) * 1000 / px(1000);
}

float gutterFor(const render::Diagram& diagram) {
  uint32_t lastLine = 0;
  for (const render::Diagram::Node& node : diagram.nodes) {
    for (const render::Diagram::Row& row : node.rows) lastLine = std::max(lastLine, row.line);
  }
  return lengthOfCells(std::to_string(lastLine).size()) + 13;
}

/// As it is when control flows down.
GraphPoint sizeOfNode(const render::Diagram::Node& node, const BlockMetrics& metrics, bool isOverview) {
  GraphPoint size = {BlockMetrics::kTitleHeight, lengthOfCells(cellsOf(node.title))};
  if (!isOverview) {
    for (const render::Diagram::Row& row : node.rows) {
      const float indent = row.is == render::Diagram::Row::Is::Code ? metrics.gutter : 0;
      size = {size.along + BlockMetrics::kRowHeight, std::max(size.across, indent + lengthOfCells(cellsOf(row.text)))};
    }
    size.along += node.rows.empty() ? 0 : 4;
  }
  // An even breadth keeps the middles on whole pixels, and so the edges between them straight.
  size.across = 2 * std::ceil(size.across / 2 + BlockMetrics::kPadding + 1);
  return size;
}

}  // namespace

Layouts Layouts::of(const render::Diagram& diagram, const analysis::LoopNest* nest, bool isOverview) {
  Layouts layouts;
  layouts.metrics.gutter = gutterFor(diagram);
  std::vector<GraphPoint> upright;
  std::vector<GraphPoint> sideways;
  for (const render::Diagram::Node& node : diagram.nodes) {
    upright.push_back(sizeOfNode(node, layouts.metrics, isOverview));
    sideways.push_back({upright.back().across, upright.back().along});
  }
  const analysis::Successors successors = diagram.successors();
  if (nest == nullptr) {
    layouts.downwards = GraphLayout::ofTree(successors, upright, 26);
    layouts.rightwards = GraphLayout::ofTree(successors, sideways, 30);
    return layouts;
  }
  const BlockRanks ranks = BlockRanks::of(successors, *nest);
  layouts.downwards = GraphLayout::of(successors, ranks, upright, isOverview ? 22 : 36);
  layouts.rightwards = GraphLayout::of(successors, ranks, sideways, isOverview ? 22 : 52);
  return layouts;
}

Projection::Projection(const Layouts& layouts, ImVec2 room, bool isOverview) {
  constexpr float kWorthTurning = 1.25f;  // books draw it downwards
  const auto overflow = [&](ImVec2 size) { return std::max({1.0f, size.x / room.x, size.y / room.y}); };
  const ImVec2 downwards = turned(layouts.downwards.size, true);
  const ImVec2 rightwards = turned(layouts.rightwards.size, false);
  flowsDown_ = overflow(downwards) <= overflow(rightwards) * (overflow(rightwards) > 1 ? kWorthTurning : 1);
  layout_ = flowsDown_ ? &layouts.downwards : &layouts.rightwards;
  const ImVec2 whole = flowsDown_ ? downwards : rightwards;
  fits_ = overflow(whole) <= 1;
  scale_ = isOverview ? std::max(kLeastScale, 1 / overflow(whole)) : 1;
  size_ = ImFloor(whole * scale_);
  margin_ = ImFloor(ImMax({0, 0}, (room - size_) / 2));
}

ImVec2 Projection::of(GraphPoint point) const { return margin_ + ImFloor(turned(point, flowsDown_) * scale_); }

}  // namespace spillway::web
