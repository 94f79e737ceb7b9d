#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "web/compare/compare_feature.h"
#include "web/parts/assembly_view.h"
#include "web/parts/code_marks.h"
#include "web/parts/selection_follower.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/landmarks.h"
#include "web/ui/rows.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

RowGrid comparedGrid() { return {0, px(18)}; }
float cellIndent() { return px(18); }

ImU32 inkOf(const Comparison::Measure& measure) {
  if (measure.after == measure.before) return palette().text;
  return measure.after < measure.before ? palette().green : palette().orange;
}

/// Returns the y below them.
float drawMeasures(const Comparison& comparison, ImVec2 at, float width) {
  ImFont* font = fonts().small;
  Flow flow(at, width);
  for (const Comparison::Measure& measure : comparison.measures) {
    const std::string change = measure.change();
    const ImVec2 size{draw::widthOf(font, measure.name) + px(5) + draw::widthOf(font, change), px(20)};
    const ImVec2 corner = flow.place(size, px(16));
    const float end = draw::text({font, palette().muted}, corner + px(0, 10), measure.name);
    draw::text({font, inkOf(measure)}, {end + px(5), corner.y + px(10)}, change);
    landmarks::add(fmt::format("measure:{}={}>{}", measure.name, measure.before, measure.after),
                   {corner, corner + size});
  }
  return flow.bottom();
}

/// The two sides of a row that lies across `area`, clear of its scroll bar.
std::pair<ImRect, ImRect> halvesOf(const ImRect& area, float top, float height) {
  const float left = area.Min.x + px(6);
  const float right = area.Max.x - px(12);
  const float middle = std::floor((left + right) / 2);
  return {{left, top, middle - px(2), top + height}, {middle + px(2), top, right, top + height}};
}

bool isOneColumn(const ImRect& area) { return area.GetWidth() < px(480); }

/// The same, but in one column each side has the whole row.
std::pair<ImRect, ImRect> sidesOf(const ImRect& area, float top, float height) {
  const auto [left, right] = halvesOf(area, top, height);
  const ImRect whole{left.Min, right.Max};
  return isOneColumn(area) ? std::pair(whole, whole) : std::pair(left, right);
}

void drawTitle(const ImRect& box, std::string_view title, std::string_view detail) {
  draw::fill(box, palette().header, px(3));
  const float y = box.GetCenter().y;
  const float end = draw::textWithin({fonts().small, palette().text}, {box.Min.x + px(8), y}, box.Max.x, title);
  draw::textWithin({fonts().smallCode, palette().muted}, {end + px(8), y}, box.Max.x - px(4), detail);
}

void drawCell(const Comparison::Cell& cell, size_t hiddenStart, const ImRect& box, const ScrollArea& scroll) {
  ImFont* font = fonts().smallCode;
  const std::string text = withoutStart(cell.text, hiddenStart);
  const ImVec2 at{box.Min.x + cellIndent(), box.GetCenter().y};
  const float end = cell.instruction && hiddenStart == 0
                        ? drawAssemblyWithin(font, at, box.Max.x, text)
                        : draw::text({font, palette().text}, at, draw::abridged(font, text, box.Max.x - at.x));
  const bool hasRoom = end + px(14) + draw::widthOf(font, cell.detail) <= box.Max.x;
  if (hasRoom) draw::textBefore({font, palette().faint}, {box.Max.x - px(6), at.y}, cell.detail);
  if (scroll.isPointedAt(box) && (!hasRoom || hiddenStart > 0)) tooltip(cell.text, cell.detail);
}

class ComparePanel final : public PanelView {
 public:
  explicit ComparePanel(CompareFeature& feature)
      : feature_(feature),
        commands_(feature.workspace(), [this](Sheet& sheet) { feature_.describeCommands(sheet); }),
        times_(feature.workspace(), [this](Sheet& sheet) { feature_.describeTimes(sheet); }) {}

  void draw(Workspace&, Panel& panel) override {
    ImRect body = panel.body();
    const ImVec2 button{body.Max.x - commands_.widthOf("unpin") - px(4), body.Min.y + px(3)};
    if (commands_.find("unpin")) {
      ImGui::SetCursorScreenPos(button);
      commands_.draw("unpin");
    }
    const Comparison* comparison = feature_.comparison(isOneColumn(body));
    if (!comparison) return panel.explainEmptiness(feature_.whyEmpty());

    const Dimmed dimmed(feature_.isStale());
    const float belowMeasures = drawMeasures(*comparison, body.Min + px(12, 6), button.x - body.Min.x - px(18));
    const float belowTimes = drawTimes(body, std::max(belowMeasures, button.y + ImGui::GetFrameHeight()) + px(3));
    const auto [left, right] = halvesOf(body, belowTimes, px(20));
    drawTitle(left, "- " + feature_.function().name + ", pinned", feature_.pinnedOptions());
    drawTitle(right, "+ " + feature_.function().name + ", now", feature_.presentOptions());
    body.Min.y = left.Max.y + px(2);
    drawRows(*comparison, body);
  }

 private:
  /// Returns the y below them.
  float drawTimes(const ImRect& body, float top) {
    if (!times_.find("compared:times")) return top;
    ImGui::SetCursorScreenPos({body.Min.x + px(12), top});
    ImGui::BeginGroup();
    times_.draw("compared:times", body.GetWidth() - px(24));
    ImGui::EndGroup();
    return ImGui::GetItemRectMax().y + px(6);
  }

  std::optional<ImRect> takeReveal(const Comparison& comparison, const ImRect& area) {
    follower_.follow(feature_.functionKey());
    const std::optional<uint32_t> instruction = follower_.instructionToReveal(feature_.workspace().attention(), area);
    if (!instruction) return std::nullopt;
    const auto isThere = [&](const Comparison::Row& row) { return row.after && row.after->instruction == instruction; };
    const size_t row = std::find_if(comparison.code.begin(), comparison.code.end(), isThere) - comparison.code.begin();
    const RowGrid grid = comparedGrid();
    return ImRect{0, grid.topOf(row) - grid.height, 0, grid.topOf(row + 2)};
  }

  // The frames come after the code, under a title of their own.
  void drawRows(const Comparison& comparison, const ImRect& area) {
    const RowGrid grid = comparedGrid();
    const size_t titleRow = comparison.code.size();
    const size_t count = titleRow + (comparison.frame.empty() ? 0 : 1 + comparison.frame.size());
    const ScrollArea scroll("comparison", area, {0, grid.topOf(count) + px(4)}, takeReveal(comparison, area));
    const RowRange rows = grid.visibleIn(scroll, count);
    for (size_t row = rows.first; row < rows.end; ++row) {
      const auto [left, right] = sidesOf(area, scroll.origin().y + grid.topOf(row), grid.height);
      if (row == titleRow) {
        for (const ImRect& half : {left, right}) drawTitle(half, "Its frame", "");
      } else {
        drawRow(row < titleRow ? comparison.code[row] : comparison.frame[row - titleRow - 1], left, right, scroll);
      }
    }
  }

  void drawRow(const Comparison::Row& row, const ImRect& left, const ImRect& right, const ScrollArea& scroll) {
    const float cells = std::max(0.0f, left.GetWidth() - cellIndent()) / draw::cellWidth(fonts().smallCode);
    const size_t hiddenStart = row.startToHide(static_cast<size_t>(cells));
    if (row.before && row.differs) markChange(left, left.Min.x + px(5), false);
    if (row.before) drawCell(*row.before, hiddenStart, left, scroll);
    if (!row.after) return;
    if (row.differs) markChange(right, right.Min.x + px(5), true);
    drawCell(*row.after, hiddenStart, right, scroll);
    if (!row.after->instruction) return;

    Workspace& workspace = feature_.workspace();
    const Subject subject{Subject::Is::Instruction, feature_.functionId(), *row.after->instruction};
    if (workspace.attention().lit().hasInstruction(subject.function, subject.index))
      draw::outline(right, palette().blue, px(3));
    standFor(subject, right, scroll, workspace);
  }

  CompareFeature& feature_;
  SheetView commands_;
  SheetView times_;
  SelectionFollower follower_;
};

}  // namespace

std::unique_ptr<View> viewOf(CompareFeature& feature) { return std::make_unique<ComparePanel>(feature); }

}  // namespace spillway::web
