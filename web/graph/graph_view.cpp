#include "web/graph/graph_view.h"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// No one could follow more lines than these, and a switch or a nest of loops may have thousands in view.
constexpr size_t kMostEdgesInView = 300;
constexpr size_t kMostFramesInView = 40;
constexpr float kLeastScale = 0.3f;

ImVec2 turned(GraphPoint point, bool flowsDown) {
  return flowsDown ? px(point.across, point.along) : px(point.along, point.across);
}

GraphBox boundsOf(const GraphLayout::Edge& edge) {
  GraphBox bounds{edge.path[0], edge.path[0]};
  for (const GraphPoint point : edge.path) {
    bounds.min = {std::min(bounds.min.along, point.along - 1), std::min(bounds.min.across, point.across - 1)};
    bounds.max = {std::max(bounds.max.along, point.along + 1), std::max(bounds.max.across, point.across + 1)};
  }
  return bounds;
}

class GraphPainter {
 public:
  GraphPainter(GraphFeature& feature, const Projection& projection, const ScrollArea& scroll)
      : feature_(feature),
        graph_(feature.graph()),
        function_(feature.function()),
        projection_(projection),
        scroll_(scroll) {}

  void paint() {
    const GraphLayout& layout = projection_.layout();
    for (const GraphLayout::Frame& frame : layout.frames) paintFrame(frame);
    for (const bool areWhole : {true, false}) {
      for (const GraphLayout::Edge& edge : layout.edges) {
        if (edgesDrawn_ < kMostEdgesInView && (isInView(edge.from) && isInView(edge.to)) == areWhole) paintEdge(edge);
      }
    }
    for (uint32_t block = 0; block < layout.blocks.size(); ++block) paintBlock(block);
  }

 private:
  ImRect onScreen(const GraphBox& box) const {
    ImRect area = projection_.of(box);
    area.Translate(scroll_.origin());
    return area;
  }

  bool isInView(uint32_t block) const { return onScreen(projection_.layout().blocks[block]).Overlaps(scroll_.view()); }
  std::string titleAt(uint32_t block) const { return titleOf(graph_.blocks[block], function_); }

  void paintFrame(const GraphLayout::Frame& frame) {
    const ImRect box = onScreen(frame.box);
    if (!box.Overlaps(scroll_.view()) || ++framesDrawn_ > kMostFramesInView) return;
    const ImU32 ink = frame.loop.isIrreducible ? palette().orange : palette().violet;
    const std::string_view title = frame.loop.isIrreducible ? "irreducible" : "loop";
    draw::fill(box, withAlpha(ink, 0.07f), px(8));
    draw::outline(box, withAlpha(ink, 0.45f), px(8));
    if (frame.loop.isIrreducible) draw::outline({box.Min - px(2, 2), box.Max + px(2, 2)}, ink, px(10));
    const bool hasHeadInView = box.Min.x >= scroll_.view().Min.x || box.Min.y >= scroll_.view().Min.y;
    if (hasHeadInView && projection_.scale() > 0.8f)
      draw::text({fonts().small, ink}, ImMax(box.Min, scroll_.view().Min) + px(7, 8), title);
    landmarks::add(fmt::format("{}:{}", title, titleAt(frame.loop.header)), box);
  }

  // A jump starts at a dot. An edge without one is where the code runs on.
  void paintEdge(const GraphLayout::Edge& edge) {
    const GraphBox bounds = boundsOf(edge);
    if (!onScreen(bounds).Overlaps(scroll_.view()) || !needsDrawing(edge)) return;
    ++edgesDrawn_;
    std::vector<ImVec2> points;
    for (const GraphPoint point : edge.path) points.push_back(scroll_.origin() + projection_.of(point));
    const bool isLoud = feature_.isLit(edge.from);
    const ImU32 ink = edge.closesLoop ? palette().violet : isLoud ? palette().blue : palette().faint;
    draw::route(points, ink, px(1) * (isLoud ? 2.2f : 1.3f));
    if (graph_.blocks[edge.from].fallsInto != edge.to) draw::dot(points[0], px(2) + px(2) * projection_.scale(), ink);
    landmarks::add(fmt::format("edge:{}>{}", titleAt(edge.from), titleAt(edge.to)), onScreen(bounds));
  }

  // Thousands of edges may share the track to one block. Of those that only pass through the view, one will do.
  bool needsDrawing(const GraphLayout::Edge& edge) {
    ImRect near = scroll_.view();
    near.Expand(near.GetSize());
    return near.Overlaps(onScreen(projection_.layout().blocks[edge.from])) || feature_.isLit(edge.from) ||
           passing_.insert(edge.to).second;
  }

  void paintBlock(uint32_t index) const {
    const ImRect box = onScreen(projection_.layout().blocks[index]);
    if (!box.Overlaps(scroll_.view())) return;
    const inspect::BlockReport& block = graph_.blocks[index];
    draw::fill(box, palette().raised, px(3));
    feature_.isLit(index) ? draw::light(box) : draw::outline(box, palette().border, px(3));
    projection_.scale() > 0.9f ? paintWords(block, box) : paintTitle(block, box);
    if (feature_.hasRunIn(index)) paintRun(index, box);
    landmarks::add("block:" + titleAt(index), box, feature_.isLit(index));
    if (!standFor(feature_.subjectFor(index), box, scroll_, feature_.workspace())) return;
    draw::offerClick(box);
    tooltip(fmt::format("{}: {}", titleAt(index), contentsOf(block, function_)), excerptOf(block, function_));
  }

  draw::Pen penFor(const inspect::BlockReport& block) const {
    const bool isNamed = !function_.instructions[block.instructions.first].label.empty();
    return {fonts().smallCode, isNamed ? colourOf(front::Role::Label) : palette().text};
  }

  void paintTitle(const inspect::BlockReport& block, const ImRect& box) const {
    draw::textWithin(penFor(block), {box.Min.x + px(3), box.GetCenter().y}, box.Max.x, titleOf(block, function_));
  }

  void paintWords(const inspect::BlockReport& block, const ImRect& box) const {
    const float right = box.Max.x - px(7);
    const inspect::InstructionReport& last = function_.instructions[block.instructions.end() - 1];
    float titleEnd = right;
    if (!block.fallsInto || !block.jumpsTo.empty())
      titleEnd = draw::textBefore({fonts().smallCode, colourOf(front::Role::Operation)}, {right, box.Min.y + px(12)},
                                  function_.mnemonicOf(last));
    draw::textWithin(penFor(block), box.Min + px(7, 12), titleEnd - px(4), titleOf(block, function_));
    const std::string summary = summaryOf(block, function_);
    draw::textWithin({fonts().small, palette().muted}, box.Min + px(7, 28), right, summary);
    landmarks::add(fmt::format("block:{}={}", titleOf(block, function_), summary), box);
  }

  void paintRun(uint32_t index, const ImRect& box) const {
    const ImU32 ink = colourOf(*feature_.workspace().run().session());
    draw::outline(box, ink, px(3));
    draw::icon(draw::Icon::Arrow, box.Max - px(11, 11), ink);
    landmarks::add("here:block:" + titleAt(index), box);
  }

  GraphFeature& feature_;
  const FlowGraph& graph_;
  const inspect::FunctionReport& function_;
  const Projection& projection_;
  const ScrollArea& scroll_;
  size_t edgesDrawn_ = 0;
  size_t framesDrawn_ = 0;
  std::set<uint32_t> passing_;  // the targets of edges from far away that have been drawn
};

}  // namespace

Projection::Projection(const FlowGraph& graph, ImVec2 room, bool isOverview) {
  const auto overflow = [&](ImVec2 size) { return std::max({1.0f, size.x / room.x, size.y / room.y}); };
  const ImVec2 downwards = turned(graph.downwards.size, true);
  const ImVec2 rightwards = turned(graph.rightwards.size, false);
  flowsDown_ = overflow(downwards) <= overflow(rightwards);
  layout_ = flowsDown_ ? &graph.downwards : &graph.rightwards;
  const ImVec2 whole = flowsDown_ ? downwards : rightwards;
  fits_ = overflow(whole) <= 1;
  scale_ = isOverview ? std::max(kLeastScale, 1 / overflow(whole)) : 1;
  size_ = ImFloor(whole * scale_);
  margin_ = ImFloor(ImMax({0, 0}, (room - size_) / 2));
}

ImVec2 Projection::of(GraphPoint point) const { return margin_ + ImFloor(turned(point, flowsDown_) * scale_); }

void drawGraph(GraphFeature& feature, const Projection& projection, const ScrollArea& scroll) {
  GraphPainter(feature, projection, scroll).paint();
}

}  // namespace spillway::web
