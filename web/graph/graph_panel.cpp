#include "web/graph/graph_panel.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/graph/graph_feature.h"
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

/// A layout, turned the way in which it fits a panel best, and centred if there is room to spare. An overview is shrunk
/// to fit, as far as its blocks can still be told apart.
class Projection {
 public:
  Projection(const FlowGraph& graph, ImVec2 room, bool isOverview) {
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

  const GraphLayout& layout() const { return *layout_; }
  ImVec2 size() const { return size_; }
  bool fitsAtFullSize() const { return fits_; }
  float scale() const { return scale_; }
  ImVec2 of(GraphPoint point) const { return margin_ + ImFloor(turned(point, flowsDown_) * scale_); }
  ImRect of(const GraphBox& box) const { return {of(box.min), of(box.max)}; }

 private:
  static ImVec2 turned(GraphPoint point, bool flowsDown) {
    return flowsDown ? px(point.across, point.along) : px(point.along, point.across);
  }

  bool flowsDown_;
  bool fits_;
  float scale_;
  const GraphLayout* layout_;
  ImVec2 size_;
  ImVec2 margin_;
};

std::string textOf(const inspect::BlockReport& block, const inspect::FunctionReport& function) {
  constexpr size_t kMostShown = 12;
  const std::span<const inspect::InstructionReport> all = block.instructions.of(function.instructions);
  std::vector<std::string_view> lines;
  for (const inspect::InstructionReport& instruction : all.first(std::min(all.size() - 1, kMostShown)))
    lines.emplace_back(instruction.text);
  if (all.size() > kMostShown + 1) lines.emplace_back("…");
  lines.emplace_back(all.back().text);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

class GraphPainter {
 public:
  GraphPainter(Workspace& workspace, const FlowGraph& graph, const Projection& projection, const ScrollArea& scroll)
      : workspace_(workspace),
        graph_(graph),
        projection_(projection),
        scroll_(scroll),
        id_(workspace.attention().function()),
        function_(workspace.document().listing()[id_]) {}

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

  bool isLit(uint32_t block) const {
    const Relatives& lit = workspace_.attention().lit();
    const auto next = lit.instructions.lower_bound(graph_.blocks[block].instructions.first);
    return lit.function == id_ && next != lit.instructions.end() && *next < graph_.blocks[block].instructions.end();
  }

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
    GraphBox bounds{edge.path[0], edge.path[0]};
    for (const GraphPoint point : edge.path) {
      bounds.min = {std::min(bounds.min.along, point.along - 1), std::min(bounds.min.across, point.across - 1)};
      bounds.max = {std::max(bounds.max.along, point.along + 1), std::max(bounds.max.across, point.across + 1)};
    }
    if (!onScreen(bounds).Overlaps(scroll_.view()) || !needsDrawing(edge)) return;
    ++edgesDrawn_;
    std::vector<ImVec2> points;
    for (const GraphPoint point : edge.path) points.push_back(scroll_.origin() + projection_.of(point));
    const bool isLoud = isLit(edge.from);
    const ImU32 ink = edge.closesLoop ? palette().violet : isLoud ? palette().blue : palette().faint;
    draw::route(points, ink, px(1) * (isLoud ? 2.2f : 1.3f));
    if (graph_.blocks[edge.from].fallsInto != edge.to) draw::dot(points[0], px(2) + px(2) * projection_.scale(), ink);
    landmarks::add(fmt::format("edge:{}>{}", titleAt(edge.from), titleAt(edge.to)), onScreen(bounds));
  }

  // Thousands of edges may share the track to one block. Of those that only pass through the view, one will do.
  bool needsDrawing(const GraphLayout::Edge& edge) {
    ImRect near = scroll_.view();
    near.Expand(near.GetSize());
    return near.Overlaps(onScreen(projection_.layout().blocks[edge.from])) || isLit(edge.from) ||
           passing_.insert(edge.to).second;
  }

  void paintBlock(uint32_t index) const {
    const ImRect box = onScreen(projection_.layout().blocks[index]);
    if (!box.Overlaps(scroll_.view())) return;
    const inspect::BlockReport& block = graph_.blocks[index];
    draw::fill(box, palette().raised, px(3));
    isLit(index) ? draw::light(box) : draw::outline(box, palette().border, px(3));
    projection_.scale() > 0.9f ? paintWords(block, box) : paintTitle(block, box);
    paintRun(index, box);
    landmarks::add("block:" + titleAt(index), box, isLit(index));
    if (!scroll_.isPointedAt(box)) return;
    const Subject subject{Subject::Is::Block, id_, block.instructions.first, block.instructions.count};
    draw::offerClick(box);
    workspace_.attention().hover(subject);
    tooltip(fmt::format("{}: {}, {}", titleAt(index), summaryOf(block, function_),
                        counted(block.instructions.count, "instruction")),
            textOf(block, function_));
    if (scroll_.isClicked(box)) workspace_.select(subject);
  }

  draw::Pen penFor(const inspect::BlockReport& block) const {
    const bool isNamed = !function_.instructions[block.instructions.first].label.empty();
    return {fonts().smallCode, isNamed ? colourOf(sir::Role::Label) : palette().text};
  }

  void paintTitle(const inspect::BlockReport& block, const ImRect& box) const {
    draw::textWithin(penFor(block), {box.Min.x + px(3), box.GetCenter().y}, box.Max.x, titleOf(block, function_));
  }

  void paintWords(const inspect::BlockReport& block, const ImRect& box) const {
    const float right = box.Max.x - px(7);

    const inspect::InstructionReport& last = function_.instructions[block.instructions.end() - 1];
    float titleEnd = right;
    if (!block.fallsInto || !block.jumpsTo.empty())
      titleEnd = draw::textBefore({fonts().smallCode, colourOf(sir::Role::Operation)}, {right, box.Min.y + px(12)},
                                  function_.mnemonicOf(last));
    draw::textWithin(penFor(block), box.Min + px(7, 12), titleEnd - px(4), titleOf(block, function_));
    const std::string summary = summaryOf(block, function_);
    draw::textWithin({fonts().small, palette().muted}, box.Min + px(7, 28), right, summary);
    landmarks::add(fmt::format("block:{}={}", titleOf(block, function_), summary), box);
  }

  void paintRun(uint32_t index, const ImRect& box) const {
    const DebugSession* session = workspace_.run().session();
    const std::optional<InstructionRef> here = session ? session->here() : std::nullopt;
    if (!here || here->function != id_ || inspect::blockOf(graph_.blocks, here->index) != index) return;
    draw::outline(box, colourOf(*session), px(3));
    draw::icon(draw::Icon::Arrow, box.Max - px(11, 11), colourOf(*session));
    landmarks::add("here:block:" + titleAt(index), box);
  }

  Workspace& workspace_;
  const FlowGraph& graph_;
  const Projection& projection_;
  const ScrollArea& scroll_;
  FunctionId id_;
  const inspect::FunctionReport& function_;
  size_t edgesDrawn_ = 0;
  size_t framesDrawn_ = 0;
  std::set<uint32_t> passing_;  // the targets of edges from far away that have been drawn
};

}  // namespace

void GraphPanel::drawZoomButton(const ScrollArea& scroll) {
  const std::string_view label = showsOverview_ ? "Full size" : "Overview";
  ImGui::SetCursorScreenPos(scroll.view().Max - ImVec2{buttonWidth(label), ImGui::GetFrameHeight()} - px(4, 4));
  if (!button("overview", label)) return;
  showsOverview_ = !showsOverview_;
  follower_.restart();
}

void GraphPanel::draw(Workspace& workspace, Panel& panel) {
  const Document& document = workspace.document();
  if (document.listing().empty())
    return panel.explainEmptiness("A function's blocks, and the jumps between them, are drawn here.");
  const FunctionKey key{document.listed(), workspace.attention().function()};
  const inspect::FunctionReport& function = document.listing()[key.function];
  if (std::exchange(key_, key) != key) {
    graph_ = FlowGraph::of(*key.compilation, key.function, function);
    follower_.restart();
  }
  const Dimmed dimmed(document.hasErrors());
  panel.caption(function.name, counted(graph_.blocks.size(), "block"));
  if (graph_.blocks.size() > FlowGraph::kMostBlocks) {
    return panel.explainEmptiness(
        fmt::format("{} has {} blocks, and at most {} are drawn. The listing's arrows show its jumps.", function.name,
                    withCommas(graph_.blocks.size()), withCommas(FlowGraph::kMostBlocks)));
  }

  const Projection projection(graph_, ImMax(panel.body().GetSize() - px(12, 12), {1, 1}), showsOverview_);
  std::optional<ImRect> reveal;
  if (const std::optional<uint32_t> instruction = follower_.instructionToReveal(workspace.attention(), panel.body())) {
    reveal = projection.of(projection.layout().blocks[inspect::blockOf(graph_.blocks, *instruction)]);
    reveal->Expand(px(40));
  }
  const ScrollArea scroll("graph", panel.body(), projection.size(), reveal);
  GraphPainter(workspace, graph_, projection, scroll).paint();
  if (!projection.fitsAtFullSize()) drawZoomButton(scroll);
}

std::unique_ptr<View> viewOf(GraphFeature&) { return std::make_unique<GraphPanel>(); }

}  // namespace spillway::web
