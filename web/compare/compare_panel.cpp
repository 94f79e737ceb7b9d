#include "web/compare/compare_panel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "web/parts/assembly_view.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

float comparedRowHeight() { return px(18); }
float cellIndent() { return px(18); }
float comparedRowTop(size_t row) { return comparedRowHeight() * static_cast<float>(row); }

std::string changeOf(const Comparison::Measure& measure) {
  if (measure.before == measure.after) return std::to_string(measure.after);
  return fmt::format("{} → {} ({:+})", measure.before, measure.after, int64_t{measure.after} - measure.before);
}

/// Returns the y below them.
float drawMeasures(const Comparison& comparison, ImVec2 at, float width) {
  Flow flow(at, width);
  for (const Comparison::Measure& measure : comparison.measures) {
    const std::string change = changeOf(measure);
    const ImVec2 size{draw::widthOf(fonts().small, measure.name) + px(5) + draw::widthOf(fonts().small, change),
                      px(20)};
    const ImVec2 corner = flow.place(size, px(16));
    const float end = draw::text({fonts().small, palette().muted}, corner + px(0, 10), measure.name);
    const ImU32 changed = measure.after < measure.before ? palette().green : palette().orange;
    draw::text({fonts().small, measure.after == measure.before ? palette().text : changed},
               {end + px(5), corner.y + px(10)}, change);
    landmarks::add(fmt::format("measure:{}={}>{}", measure.name, measure.before, measure.after),
                   {corner, corner + size});
  }
  return flow.bottom();
}

std::pair<ImRect, ImRect> halvesOf(const ImRect& row) {
  const float middle = std::floor(row.GetCenter().x);
  return {{row.Min, {middle - px(2), row.Max.y}}, {{middle + px(2), row.Min.y}, row.Max}};
}

void drawTitle(const ImRect& box, std::string_view title, std::string_view detail) {
  draw::fill(box, palette().header, px(3));
  const float end =
      draw::textWithin({fonts().small, palette().text}, {box.Min.x + px(8), box.GetCenter().y}, box.Max.x, title);
  draw::textWithin({fonts().smallCode, palette().muted}, {end + px(8), box.GetCenter().y}, box.Max.x - px(4), detail);
}

std::string withoutStart(std::string_view text, size_t hidden) {
  return fmt::format("{}{}", hidden > 0 ? "… " : "", text.substr(hidden));
}

/// How much of the start of two differing texts gives way, where the room would end before their difference does.
size_t hiddenStartOf(const Comparison::Row& row, float room) {
  if (!row.differs || !row.before || !row.after) return 0;
  const std::string_view before = row.before->text;
  const std::string_view after = row.after->text;
  const size_t common = std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
  const std::string_view longer = before.size() > after.size() ? before : after;
  size_t hidden = 0;
  while (draw::widthOf(fonts().smallCode, withoutStart(longer, hidden)) > room) {
    const size_t space = longer.find(' ', hidden);
    if (space >= common) break;
    hidden = space + 1;
  }
  return hidden;
}

void drawCell(const Comparison::Cell& cell, size_t hiddenStart, const ImRect& box, const ScrollArea& scroll) {
  const std::string text = withoutStart(cell.text, hiddenStart);
  const ImVec2 at{box.Min.x + cellIndent(), box.GetCenter().y};
  const float textEnd = at.x + draw::widthOf(fonts().smallCode, text);
  if (cell.instruction && hiddenStart == 0 && textEnd <= box.Max.x) {
    drawAssembly(fonts().smallCode, at, text);
  } else {
    draw::textWithin({fonts().smallCode, palette().text}, at, box.Max.x, text);
  }
  const bool hasRoom = textEnd + px(14) + draw::widthOf(fonts().smallCode, cell.detail) <= box.Max.x;
  if (hasRoom) draw::textBefore({fonts().smallCode, palette().faint}, {box.Max.x - px(6), at.y}, cell.detail);
  if (scroll.isPointedAt(box) && (!hasRoom || hiddenStart > 0)) tooltip(cell.text, cell.detail);
}

void markDifference(const ImRect& box, bool isAdded) {
  const ImU32 ink = isAdded ? palette().green : palette().red;
  draw::fill(box, withAlpha(ink, 0.13f));
  draw::text({fonts().smallCode, ink}, {box.Min.x + px(6), box.GetCenter().y}, isAdded ? "+" : "-");
  landmarks::add(isAdded ? "added" : "removed", box);
}

void drawRow(Workspace& workspace, const Comparison::Row& row, const ImRect& box, const ScrollArea& scroll) {
  const auto [left, right] = halvesOf(box);
  const size_t hiddenStart = hiddenStartOf(row, left.GetWidth() - cellIndent());
  if (row.before && row.differs) markDifference(left, false);
  if (row.before) drawCell(*row.before, hiddenStart, left, scroll);
  if (!row.after) return;
  if (row.differs) markDifference(right, true);
  drawCell(*row.after, hiddenStart, right, scroll);
  if (!row.after->instruction) return;
  const Subject subject{Subject::Is::Instruction, workspace.attention().function(), *row.after->instruction};
  if (workspace.attention().lit().hasInstruction(subject.function, subject.index))
    draw::outline(right, palette().blue, px(3));
  if (scroll.isPointedAt(right)) workspace.attention().hover(subject);
  if (scroll.isClicked(right)) workspace.select(subject);
}

}  // namespace

void ComparePanel::follow(const Workspace& workspace) {
  const Document& document = workspace.document();
  const Key key{
      {document.listed(), workspace.attention().function()}, feature_.pin()->compilation(), document.syntax()};
  if (std::exchange(key_, key) == key) return;
  const inspect::FunctionReport& now = document.listing()[key.now.function];
  comparison_.reset();
  if (const std::optional<FunctionId> pinned = key.pinned->program().functionNamed(now.name))
    comparison_ = Comparison::of(inspect::reportOn(*key.pinned, *pinned, key.syntax), now);
  follower_.restart();
}

// The frames come after the code, under a title of their own.
void ComparePanel::drawRows(Workspace& workspace, const ImRect& area) {
  const std::vector<Comparison::Row>& code = comparison_->code;
  const size_t count = code.size() + 1 + comparison_->frame.size();
  std::optional<ImRect> reveal;
  if (const std::optional<uint32_t> instruction = follower_.instructionToReveal(workspace.attention(), area)) {
    const auto isThere = [&](const Comparison::Row& row) { return row.after && row.after->instruction == instruction; };
    const size_t row = std::find_if(code.begin(), code.end(), isThere) - code.begin();
    reveal = ImRect{0, comparedRowTop(row) - comparedRowHeight(), 0, comparedRowTop(row + 2)};
  }
  const ScrollArea scroll("comparison", area, {0, comparedRowTop(count) + px(4)}, reveal);
  const RowRange rows = scroll.visibleRows(0, comparedRowHeight(), count);
  for (size_t row = rows.first; row < rows.end; ++row) {
    const float top = scroll.origin().y + comparedRowTop(row);
    const ImRect box{area.Min.x + px(6), top, area.Max.x - px(12), top + comparedRowHeight()};
    if (row != code.size()) {
      drawRow(workspace, row < code.size() ? code[row] : comparison_->frame[row - code.size() - 1], box, scroll);
      continue;
    }
    drawTitle(halvesOf(box).first, "Its frame", "");
    drawTitle(halvesOf(box).second, "Its frame", "");
  }
}

void ComparePanel::draw(Workspace& workspace, Panel& panel) {
  const Listing& listing = workspace.document().listing();
  if (!feature_.pin() || listing.empty())
    return panel.explainEmptiness(
        "Press Pin, above the machine code. Then edit, or change an option, and see here what that did.");
  follow(workspace);
  const ImRect& body = panel.body();
  const std::string& name = listing[key_.now.function].name;
  const float buttonLeft = body.Max.x - buttonWidth("Unpin") - px(4);
  ImGui::SetCursorScreenPos({buttonLeft, body.Min.y + px(3)});
  if (button("unpin", "Unpin")) feature_.unpin();
  const float buttonBottom = ImGui::GetItemRectMax().y;
  if (!comparison_)
    return panel.explainEmptiness(fmt::format("The pinned text has no function called {}.", inQuotes(name)));

  const Dimmed dimmed(workspace.document().hasErrors());
  const float top =
      std::max(drawMeasures(*comparison_, body.Min + px(12, 6), buttonLeft - body.Min.x - px(18)), buttonBottom) +
      px(3);
  const auto [left, right] = halvesOf({body.Min.x + px(6), top, body.Max.x - px(12), top + px(20)});
  drawTitle(left, name + ", pinned", differingOptions(key_.pinned->options(), key_.now.compilation->options()));
  drawTitle(right, name + ", now", differingOptions(key_.now.compilation->options(), key_.pinned->options()));
  drawRows(workspace, {{body.Min.x, left.Max.y + px(2)}, body.Max});
}

std::unique_ptr<View> viewOf(CompareFeature& feature) { return std::make_unique<ComparePanel>(feature); }

}  // namespace spillway::web
