#include "web/graph/painter_view.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/front/languages.h"
#include "core/render/flow_words.h"
#include "web/parts/assembly_view.h"
#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/lines.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// No one could follow more lines than these, and a switch or a nest of loops may have thousands in view.
constexpr size_t kMostEdgesInView = 300;
constexpr size_t kMostFramesInView = 40;

GraphBox boundsOf(const GraphLayout::Edge& edge) {
  GraphBox bounds{edge.path[0], edge.path[0]};
  for (const GraphPoint point : edge.path) {
    bounds.min = {std::min(bounds.min.along, point.along - 1), std::min(bounds.min.across, point.across - 1)};
    bounds.max = {std::max(bounds.max.along, point.along + 1), std::max(bounds.max.across, point.across + 1)};
  }
  return bounds;
}

/// A corner that does not turn would be drawn as a blot.
void extendRoute(std::vector<ImVec2>& points, ImVec2 next) {
  if (points.size() > 1) {
    const ImVec2 before = points.end()[-2];
    const ImVec2 last = points.back();
    if ((before.x == last.x && last.x == next.x) || (before.y == last.y && last.y == next.y)) points.pop_back();
  }
  points.push_back(next);
}

ImU32 inkOfMark(StageFeature::Mark mark) {
  if (mark == StageFeature::Mark::Related) return palette().teal;
  return mark == StageFeature::Mark::Frontier ? palette().orange : palette().blue;
}

void paintSourceText(std::string_view text, Language language, ImVec2 at, float right) {
  const std::string shown = draw::abridged(fonts().smallCode, text, right - at.x);
  if (shown != text) tooltips::noteCutShort({at - px(0, 8), {right, at.y + px(8)}}, text);
  const size_t kept = shown == text ? text.size() : shown.size() - std::min(shown.size(), std::string_view("…").size());
  for (const auto& [role, span] : front::colourLine(text, language)) {
    if (span.offset >= kept) break;
    const float indent = draw::widthOf(fonts().smallCode, text.substr(0, span.offset));
    draw::text({fonts().smallCode, colourOf(role)}, {at.x + indent, at.y}, span.of(text).substr(0, kept - span.offset));
  }
  if (shown != text)
    draw::textBefore({fonts().smallCode, palette().faint}, {at.x + draw::widthOf(fonts().smallCode, shown), at.y}, "…");
}

class DiagramPainter : private DiagramScene {
 public:
  explicit DiagramPainter(const DiagramScene& scene)
      : DiagramScene(scene), layout_(scene.projection.layout()), report_(scene.feature.report()) {}

  void paint() {
    for (const GraphLayout::Frame& frame : layout_.frames) paintFrame(frame);
    for (const bool areWhole : {true, false}) {
      for (const GraphLayout::Edge& edge : layout_.edges) {
        if (drawn_.size() < kMostEdgesInView && (isInView(edge.from) && isInView(edge.to)) == areWhole) paintEdge(edge);
      }
    }
    if (!isOverview) {
      for (const GraphLayout::Edge* edge : drawn_) paintLabel(*edge);
    }
    for (uint32_t block = 0; block < layout_.blocks.size(); ++block) {
      if (isInView(block)) paintBlock(block);
    }
  }

 private:
  using Mark = StageFeature::Mark;
  using Row = render::Diagram::Row;

  ImRect onScreen(const GraphBox& box) const {
    ImRect area = projection.of(box);
    area.Translate(scroll.origin());
    return area;
  }

  bool isInView(uint32_t block) const { return onScreen(layout_.blocks[block]).Overlaps(scroll.view()); }
  // In a tree, an edge is no way out of its block.
  bool isLoud(uint32_t block) const {
    return !isTree && (feature.markOf(block) == Mark::Lit || feature.markOf(block) == Mark::Chosen);
  }

  void paintFrame(const GraphLayout::Frame& frame) {
    const ImRect box = onScreen(frame.box);
    if (!box.Overlaps(scroll.view()) || ++framesDrawn_ > kMostFramesInView) return;
    const ImU32 ink = frame.loop.isIrreducible ? palette().orange : palette().violet;
    const std::string_view title = frame.loop.isIrreducible ? "irreducible" : "loop";
    draw::fill(box, withAlpha(ink, 0.07f), px(8));
    draw::outline(box, withAlpha(ink, 0.45f), px(8));
    if (frame.loop.isIrreducible) draw::outline({box.Min - px(2, 2), box.Max + px(2, 2)}, ink, px(10));
    if (projection.scale() > 0.8f) draw::text({fonts().small, ink}, box.Min + px(7, 8), title);
    landmarks::add(fmt::format("{}:{}", title, report_.nameOf(frame.loop.header)), box);
  }

  void paintEdge(const GraphLayout::Edge& edge) {
    const ImRect bounds = onScreen(boundsOf(edge));
    if (!bounds.Overlaps(scroll.view()) || !needsDrawing(edge)) return;
    drawn_.push_back(&edge);
    std::vector<ImVec2> points;
    for (const GraphPoint point : edge.path) extendRoute(points, scroll.origin() + projection.of(point));
    const ImU32 ink = edge.closesLoop ? palette().violet : isLoud(edge.from) ? palette().blue : palette().faint;
    draw::route(points, ink, px(1) * (isLoud(edge.from) ? 2.2f : 1.3f));
    landmarks::add(
        fmt::format("{}:{}>{}", isTree ? "idom" : "edge", report_.nameOf(edge.from), report_.nameOf(edge.to)), bounds);
  }

  // Thousands of edges may share the track to one block. Of those that only pass through the view, one will do.
  bool needsDrawing(const GraphLayout::Edge& edge) {
    ImRect near = scroll.view();
    near.Expand(near.GetSize());
    return near.Overlaps(onScreen(layout_.blocks[edge.from])) || passing_.insert(edge.to).second;
  }

  void paintLabel(const GraphLayout::Edge& edge) const {
    const std::vector<render::Diagram::Edge>& own = diagram.nodes[edge.from].edges;
    const std::string& label =
        std::find_if(own.begin(), own.end(), [&](const auto& each) { return each.to == edge.to; })->label;
    if (label.empty()) return;
    const ImVec2 centre = scroll.origin() + projection.of(edge.labelAt);
    const ImVec2 reach = {std::min(draw::widthOf(fonts().small, label), px(84)) / 2 + px(2), px(7)};
    draw::fill({centre - reach, centre + reach}, palette().panel, px(6));
    draw::textWithin({fonts().small, palette().muted}, {centre.x - reach.x + px(2), centre.y}, centre.x + reach.x,
                     label);
  }

  void paintBlock(uint32_t block) const {
    const ImRect box = onScreen(layout_.blocks[block]);
    const ImRect title = {box.Min, {box.Max.x, isOverview ? box.Max.y : box.Min.y + px(BlockMetrics::kTitleHeight)}};
    const Mark mark = feature.markOf(block);
    draw::fill(box, palette().panel, px(3));
    draw::fill(title, palette().raised, px(3));
    if (mark != Mark::None) draw::fill(title, withAlpha(inkOfMark(mark), 0.2f), px(3));
    const uint32_t pointedLine = isOverview ? 0 : paintRows(block, {title.GetBL() + px(0, 2), box.Max});
    draw::outline(box, mark == Mark::None ? palette().border : inkOfMark(mark), px(3));
    if (mark == Mark::Chosen || mark == Mark::Frontier)
      draw::outline({box.Min - px(1, 1), box.Max + px(1, 1)}, inkOfMark(mark), px(4));
    if (projection.scale() > 0.55f) {
      const float padding = px(BlockMetrics::kPadding) * projection.scale() * projection.scale();
      draw::textWithin({fonts().smallCode, colourOf(front::Role::Label)}, {title.Min.x + padding, title.GetCenter().y},
                       title.Max.x, diagram.nodes[block].title);
    }
    if (!isTree && feature.hasRunIn(block)) paintRun(block, box);
    nameBlock(block, mark, box);
    if (scroll.isPointedAt(box)) offerBlock(block, pointedLine, box);
  }

  void nameBlock(uint32_t block, Mark mark, const ImRect& box) const {
    const std::string name = (isTree ? "node:" : "block:") + report_.nameOf(block);
    landmarks::add(name, box, mark == Mark::Lit || mark == Mark::Chosen);
    if (mark == Mark::Frontier) landmarks::add("frontier:" + name, box);
    if (mark == Mark::Related) landmarks::add("related:" + name, box);
    if (!isTree && !isOverview) landmarks::add(name + '=' + feature.summaryOf(block), box);
  }

  void offerBlock(uint32_t block, uint32_t line, const ImRect& box) const {
    feature.point(block, line);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) feature.select(block, line);
    draw::offerClick(box);
    if (isOverview)
      tooltip(fmt::format("{}: {}", report_.nameOf(block), feature.summaryOf(block)),
              render::waysOutOf(block, report_));
  }

  /// Returns the line of the row that is pointed at, or 0.
  uint32_t paintRows(uint32_t block, const ImRect& area) const {
    const std::vector<Row>& rows = diagram.nodes[block].rows;
    uint32_t pointedLine = 0;
    size_t instruction = 0;
    for (size_t index = 0; index < rows.size(); ++index) {
      const float top = area.Min.y + px(BlockMetrics::kRowHeight * static_cast<float>(index));
      const ImRect box = {area.Min.x, top, area.Max.x, top + px(BlockMetrics::kRowHeight)};
      const bool isCode = rows[index].is == Row::Is::Code;
      instruction += isCode ? 1 : 0;
      if (!box.Overlaps(scroll.view())) continue;
      if (box.Contains(ImGui::GetMousePos())) pointedLine = rows[index].line;
      isCode ? paintCode(rows[index], box, feature.isLit(block, instruction - 1)) : paintFact(rows[index], box, block);
    }
    return pointedLine;
  }

  void paintCode(const Row& row, const ImRect& box, bool isLit) const {
    if (isLit) draw::fill(box, withAlpha(palette().blue, 0.14f));
    const ImVec2 at = {box.Min.x + px(BlockMetrics::kPadding + metrics.gutter), box.GetCenter().y};
    drawLineTag(Line(row.line, report_.file), box, at.x - px(8), isLit);
    if (report_.stage.is == inspect::FlowStage::Is::Machine) {
      drawAssemblyWithin(fonts().smallCode, at, box.Max.x, row.text);
    } else {
      paintSourceText(row.text, feature.language(), at, box.Max.x);
    }
  }

  void paintFact(const Row& row, const ImRect& box, uint32_t block) const {
    ImU32 ink = row.is == Row::Is::Phi ? palette().blue : palette().faint;
    if (row.is == Row::Is::LiveSet) {
      ink = row.isNew ? palette().orange : palette().teal;
      row.isNew ? draw::markWritten(box) : draw::fill(box, withAlpha(ink, 0.1f));
    }
    draw::textWithin({fonts().smallCode, ink}, {box.Min.x + px(BlockMetrics::kPadding), box.GetCenter().y}, box.Max.x,
                     row.text);
    landmarks::add(fmt::format("fact:{}={}", report_.nameOf(block), row.text), box, row.isNew);
  }

  void paintRun(uint32_t block, const ImRect& box) const {
    const ImU32 ink = colourOf(*feature.workspace().run().session());
    draw::outline(box, ink, px(3));
    draw::icon(draw::Icon::Arrow, box.GetTR() + px(-9, 10), ink);
    landmarks::add("here:block:" + report_.nameOf(block), box);
  }

  const GraphLayout& layout_;
  const inspect::StageReport& report_;
  std::vector<const GraphLayout::Edge*> drawn_;
  size_t framesDrawn_ = 0;
  std::set<uint32_t> passing_;  // the targets of edges from far away that have been drawn
};

}  // namespace

void paintDiagram(const DiagramScene& scene) { DiagramPainter(scene).paint(); }

}  // namespace spillway::web
