#include "web/passes/passes_panel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The first row is chosen by this name, as a pass is by its own.
constexpr std::string_view kDecisions = "decisions";

float passRowHeight() { return px(19); }
float passRowTop(size_t row) { return px(4) + passRowHeight() * static_cast<float>(row); }

ImRect boxOf(size_t row, const ScrollArea& scroll) {
  const float top = scroll.origin().y + passRowTop(row);
  return {scroll.view().Min.x + px(4), top, scroll.view().Max.x - px(4), top + passRowHeight()};
}

// From the left of a row of the list of passes.
float nodesLeft() { return px(132); }
float bytesLeft() { return px(214); }

/// A number on a bar. Node sizes and bytes have one scale, since the one is an estimate of the other.
void paintSize(ImVec2 at, uint32_t size, uint32_t largest, ImU32 colour) {
  const float width = std::round(px(76) * static_cast<float>(size) / static_cast<float>(largest));
  draw::fill({at - px(0, 7), at + ImVec2{width, px(8)}}, withAlpha(colour, 0.3f), px(2));
  draw::text({fonts().smallCode, palette().text}, at + px(4, 0), std::to_string(size));
}

/// Returns whether it was clicked.
bool paintChoice(const std::string& name, std::string_view label, ImU32 ink, bool isChosen, const ImRect& box,
                 const ScrollArea& scroll) {
  if (isChosen) draw::light(box);
  if (scroll.isPointedAt(box)) draw::offerClick(box);
  draw::text({fonts().small, ink}, {box.Min.x + px(8), box.GetCenter().y}, label);
  landmarks::add(name, box, isChosen);
  return scroll.isClicked(box);
}

void paintIdlePasses(const std::vector<std::string>& names, const ImRect& box, const ScrollArea& scroll) {
  if (names.empty()) return;
  const std::string list = fmt::format("{}", fmt::join(names, ", "));
  draw::textWithin({fonts().small, palette().faint}, {box.Min.x + px(8), box.GetCenter().y}, box.Max.x,
                   "no change: " + list);
  if (scroll.isPointedAt(box)) tooltip("These passes left the IR as it was", list);
}

void paintDiffLine(const DiffLine& line, const ImRect& box, float left) {
  const float y = box.GetCenter().y;
  if (line.is != DiffLine::Is::Kept) {
    const bool isAdded = line.is == DiffLine::Is::Added;
    const ImU32 colour = isAdded ? palette().green : palette().red;
    draw::fill(box, withAlpha(colour, 0.13f));
    draw::text({fonts().code, colour}, {left + px(8), y}, isAdded ? "+" : "-");
    landmarks::add(isAdded ? "added" : "removed", box);
  }
  const float cell = draw::cellWidth(fonts().smallCode);
  for (const auto& [role, span] : sir::colourLine(line.text)) {
    const ImU32 ink = line.is == DiffLine::Is::Removed ? palette().muted : colourOf(role);
    draw::text({fonts().smallCode, ink},
               {left + px(22) + cell * static_cast<float>(countCharacters(line.text.substr(0, span.offset))), y},
               span.of(line.text));
  }
}

void drawDecisions(Workspace& workspace, FunctionId id, const ImRect& area) {
  const std::vector<Remark>& remarks = workspace.document().listing()[id].remarks;
  const ScrollArea scroll("decisions", area, {0, passRowTop(remarks.size()) + px(4)});
  if (remarks.empty()) {
    const bool mayDecide = workspace.document().compilation()->options().opt >= 2;
    draw::text({fonts().text, palette().faint}, scroll.origin() + px(10, 16),
               mayDecide ? "There was nothing to decide here." : "The passes that make decisions run at opt=2.");
  }
  const RowRange rows = scroll.visibleRows(passRowTop(0), passRowHeight(), remarks.size());
  for (size_t row = rows.first; row < rows.end; ++row) {
    const Remark& remark = remarks[row];
    const ImRect box = boxOf(row, scroll);
    const float y = box.GetCenter().y;
    if (workspace.attention().lit().lines.contains(remark.line)) draw::light(box);
    draw::text({fonts().small, palette().muted}, {box.Min.x + px(6), y}, fmt::format("line {}", remark.line));
    const float right = draw::textBefore({fonts().small, palette().faint}, {box.Max.x - px(6), y}, remark.pass);
    draw::textWithin({fonts().small, palette().text}, {box.Min.x + px(62), y}, right - px(8), remark.text);
    landmarks::add(fmt::format("decision:{}", remark.line), box);
    if (!scroll.isPointedAt(box)) continue;
    draw::offerClick(box);
    workspace.attention().hover(Subject{Subject::Is::Line, id, remark.line});
    if (!scroll.isClicked(box)) continue;
    workspace.attention().select(*workspace.attention().hovered());
    workspace.attention().revealLine(remark.line);
  }
}

}  // namespace

void PassesPanel::drawSteps(const inspect::FunctionReport& function, const ImRect& area, std::string& chosen) {
  const std::vector<PassReport>& steps = history_.steps();
  uint32_t largest = 1;
  for (const PassReport& step : steps) largest = std::max({largest, step.nodeSize, step.codeSize.value_or(0)});

  const ScrollArea scroll("passes", area, {0, passRowTop(steps.size() + 2) + px(4)});
  const ImRect heading = boxOf(0, scroll);
  const ImRect button{heading.Min, {heading.Min.x + nodesLeft() - px(8), heading.Max.y}};
  const std::string label = counted(function.remarks.size(), "decision") + " →";
  if (paintChoice("decisions", label, palette().blue, chosen == kDecisions, button, scroll)) chosen = kDecisions;
  draw::text({fonts().small, palette().faint}, {heading.Min.x + nodesLeft(), heading.GetCenter().y}, "node size");
  draw::text({fonts().small, palette().faint}, {heading.Min.x + bytesLeft(), heading.GetCenter().y}, "real bytes");
  for (size_t index = 0; index < steps.size(); ++index) {
    const PassReport& step = steps[index];
    const ImRect box = boxOf(index + 1, scroll);
    const ImVec2 at{box.Min.x, box.GetCenter().y};
    if (paintChoice("pass:" + step.name, step.name, palette().text, chosen != kDecisions && index == history_.chosen(),
                    box, scroll)) {
      chosen = step.name;
      history_.choose(index);
    }
    paintSize({at.x + nodesLeft(), at.y}, step.nodeSize, largest, palette().violet);
    if (step.codeSize) paintSize({at.x + bytesLeft(), at.y}, *step.codeSize, largest, palette().blue);
    landmarks::add(fmt::format("size:{}={}/{}", step.name, step.nodeSize, step.codeSize.value_or(0)), box);
  }
  paintIdlePasses(history_.idlePasses(), boxOf(steps.size() + 1, scroll), scroll);
}

void PassesPanel::drawDifference(const ImRect& area) {
  const std::vector<DiffLine>& diff = history_.diff();
  // A scroll area learns its size a frame late.
  if (std::exchange(seenRevision_, history_.revision()) != history_.revision()) framesToFollow_ = 2;
  std::optional<ImRect> reveal;
  if (framesToFollow_ > 0) {
    --framesToFollow_;
    const auto change =
        std::find_if(diff.begin(), diff.end(), [](const DiffLine& line) { return line.is != DiffLine::Is::Kept; });
    const float top = change == diff.end() ? 0 : passRowTop(change - diff.begin()) - 2 * passRowHeight();
    reveal = ImRect{0, top, 0, top + area.GetHeight()};
  }

  size_t longest = 0;
  for (const DiffLine& line : diff) longest = std::max(longest, line.text.size());
  const ScrollArea scroll(
      "difference", area,
      {px(30) + draw::cellWidth(fonts().smallCode) * static_cast<float>(longest), passRowTop(diff.size()) + px(4)},
      reveal);
  const RowRange rows = scroll.visibleRows(passRowTop(0), passRowHeight(), diff.size());
  for (size_t row = rows.first; row < rows.end; ++row) paintDiffLine(diff[row], boxOf(row, scroll), scroll.origin().x);
}

void PassesPanel::draw(Workspace& workspace, Panel& panel) {
  const Document& document = workspace.document();
  if (document.hasErrors() || document.listing().empty())
    return panel.explainEmptiness("The optimiser's passes are shown here, once the source has no errors.");

  const FunctionId id = workspace.attention().function();
  const inspect::FunctionReport& function = document.listing()[id];
  history_.follow(document.compilation(), id);
  history_.chooseByName(feature_.chosen());
  panel.caption(function.name, fmt::format("opt={}", document.compilation()->options().opt));

  const ImRect& body = panel.body();
  const float middle = body.Min.x + std::min(px(314), body.GetWidth() * 0.57f);
  drawSteps(function, {body.Min, {middle, body.Max.y}}, feature_.chosen());
  draw::fill({middle, body.Min.y + px(4), middle + px(1), body.Max.y - px(4)}, palette().border);
  const ImRect right{{middle + px(2), body.Min.y}, body.Max};
  feature_.chosen() == kDecisions ? drawDecisions(workspace, id, right) : drawDifference(right);
}

std::unique_ptr<View> viewOf(PassesFeature& feature) { return std::make_unique<PassesPanel>(feature); }

}  // namespace spillway::web
