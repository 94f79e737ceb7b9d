#include "web/source/line_view.h"

#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "web/editor/characters.h"
#include "web/parts/code_marks.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

ImU32 inkOf(const LineFacts::Mark& mark) { return mark.isError ? palette().red : palette().yellow; }

}  // namespace

EditorGrid::EditorGrid(const TextBuffer& buffer)
    : rows{px(6), px(20)},
      cell(draw::cellWidth(fonts().code)),
      gutter(px(32) +
             draw::widthOfCells(fonts().smallCode, std::max<size_t>(2, std::to_string(buffer.lineCount()).size()))) {}

float EditorGrid::stripe() const { return gutter - px(10); }

LinePainter::LinePainter(const ScrollArea& scroll, const EditorGrid& grid, const TextBuffer& buffer, size_t line)
    : scroll_(scroll),
      grid_(grid),
      number_(numberOfLine(line)),
      range_(buffer.lineRange(line)),
      text_(buffer.line(line)),
      row_(grid.rows.boxOf(line, scroll)) {}

void LinePainter::paintGutter(const LineFacts& facts, bool hasCaret) const {
  landmarks::add(fmt::format("line:{}", number_), row_, facts.isLit);
  if (hasCaret) draw::fill(row_, withAlpha(palette().text, 0.045f));
  const ImRect box{row_.Min + px(2, 0), row_.Max - px(2, 0)};
  const float stripe = row_.Min.x + grid_.stripe();
  if (facts.run) {
    // The arrow takes the stripe's place, which leaves the margin to a breakpoint.
    const ImVec2 centre{stripe + px(1), row_.GetCenter().y};
    draw::spotlight(box, colourOf(*facts.run));
    draw::icon(draw::Icon::Arrow, centre, colourOf(*facts.run));
    landmarks::add(fmt::format("here:line:{}", number_), box);
    landmarks::add("arrow:source", {centre - px(4, 4), centre + px(6, 4)});
  } else {
    if (facts.isLit) draw::light(box);
    if (facts.hasCode) drawLineStripe(number_, row_, stripe);
  }
  drawLineNumber(number_, row_, stripe, hasCaret || facts.isLit);
  paintMargin(facts, {row_.Min, {stripe, row_.Max.y}});
}

void LinePainter::paintText(const LineFacts& facts, TextRange selected, std::span<const TextRange> found) const {
  ImGui::PushClipRect({row_.Min.x + grid_.gutter - px(4), row_.Min.y}, row_.Max, true);
  paintSelection(selected);
  for (const TextRange match : found) paintFound(match);
  for (const LineFacts::Word& word : facts.words) {
    if (word.isLit) paintLight(word.range);
  }
  paintCharacters(facts.words);
  for (const LineFacts::Mark& mark : facts.marks) paintSquiggle(mark);
  paintAfterText(facts);
  ImGui::PopClipRect();
}

void LinePainter::paintCaret(size_t offset) const {
  const ImVec2 top{xAt(offset - range_.begin), row_.Min.y};
  if (top.x < row_.Min.x + grid_.gutter) return;
  draw::fill({top.x - px(1), top.y + px(1), top.x + px(1), row_.Max.y - px(1)}, palette().text);
  placeInputMethod(top, row_.GetHeight());
}

float LinePainter::xAt(size_t offset) const {
  return scroll_.origin().x + grid_.x(widthInCells(text_.substr(0, offset)));
}

void LinePainter::paintMargin(const LineFacts& facts, const ImRect& margin) const {
  using enum LineFacts::Breakpoint;
  const ImVec2 centre{margin.Min.x + px(10), margin.GetCenter().y};
  const bool isPointedAt = scroll_.isPointedAt(margin);
  landmarks::add(fmt::format("margin:{}", number_), margin, facts.breakpoint != None);
  if (facts.breakpoint == Idle) landmarks::add(fmt::format("idle:{}", number_), margin);
  if (isPointedAt && !facts.marks.empty()) tooltip(facts.marks.front().message);

  if (facts.breakpoint != None) {
    draw::icon(facts.breakpoint == Set ? draw::Icon::Disc : draw::Icon::Ring, centre, palette().red);
  } else if (!facts.marks.empty()) {
    const LineFacts::Mark& mark = facts.marks.front();
    draw::icon(mark.isError ? draw::Icon::Cross : draw::Icon::Warning, centre, inkOf(mark));
  } else if (facts.hasCode && isPointedAt) {
    draw::icon(draw::Icon::Disc, centre, withAlpha(palette().red, 0.4f));
  }
}

void LinePainter::paintSelection(TextRange selected) const {
  if (selected.empty() || selected.end <= range_.begin || selected.begin > range_.end) return;
  ImRect box = boxInText({std::max(selected.begin, range_.begin), selected.end});
  if (selected.end > range_.end) box.Max.x += grid_.cell / 2;
  draw::fill(box, ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
}

void LinePainter::paintFound(TextRange range) const {
  const ImRect box = boxOf(range);
  draw::fill(box, withAlpha(palette().yellow, 0.07f), px(2));
  draw::outline(box, palette().yellow, px(2));
}

void LinePainter::paintLight(TextRange range) const {
  ImRect box = boxOf(range);
  box.Expand({px(2), -px(1)});
  draw::light(box);
  landmarks::add(fmt::format("lit:name:{}:{}", number_, text_.substr(range.begin, range.size())), box);
}

// A character at a time, so that tabs, wide characters and invalid bytes all keep to the grid.
void LinePainter::paintCharacters(std::span<const LineFacts::Word> words) const {
  ImFont* font = fonts().code;
  const float y = draw::topOfLine(font, row_.GetCenter().y);
  auto word = words.begin();
  for (size_t offset = 0, column = 0; offset < text_.size();) {
    const float x = scroll_.origin().x + grid_.x(column);
    if (x > row_.Max.x) return;
    while (word != words.end() && word->range.end <= offset) ++word;
    const ImU32 ink = word != words.end() && word->range.begin <= offset ? colourOf(word->role) : palette().text;
    const Character character = characterAt(text_, offset);
    if (x >= row_.Min.x) font->RenderChar(ImGui::GetWindowDrawList(), font->FontSize, {x, y}, ink, character.code);
    column = columnAfter(character.code, column);
    offset += character.length;
  }
}

void LinePainter::paintSquiggle(const LineFacts::Mark& mark) const {
  ImRect box = boxOf(mark.range);
  box.Max.x = std::max(box.Max.x, box.Min.x + grid_.cell);
  box.ClipWithFull(row_);
  ImDrawList& drawList = *ImGui::GetWindowDrawList();
  const float step = px(2);
  for (int point = 0; point <= static_cast<int>(box.GetWidth() / step); ++point)
    drawList.PathLineTo({box.Min.x + step * static_cast<float>(point), box.Max.y - (point % 2 ? px(1) : px(3))});
  drawList.PathStroke(inkOf(mark), 0, px(1));
  if (scroll_.isPointedAt(box)) tooltip(mark.message);
}

void LinePainter::paintAfterText(const LineFacts& facts) const {
  ImVec2 at{xAt(text_.size()) + 2 * grid_.cell, row_.GetCenter().y};
  const float right = row_.Max.x - px(4);
  if (!facts.marks.empty()) {
    draw::textWithin({fonts().small, inkOf(facts.marks.front())}, at, right, facts.marks.front().message);
    return;
  }
  if (facts.breakpoint == LineFacts::Breakpoint::Idle)
    at.x = draw::textWithin({fonts().small, palette().red}, at, right, LineFacts::kWhyIdle) + grid_.cell;
  if (!facts.notes.empty()) paintNotes(facts.notes, {at.x, row_.Min.y, right, row_.Max.y});
}

void LinePainter::paintNotes(std::span<const std::string> notes, const ImRect& box) const {
  const std::string more = notes.size() == 1 ? "" : fmt::format(" (+{})", notes.size() - 1);
  draw::text({fonts().small, withAlpha(palette().violet, 0.8f)}, {box.Min.x, box.GetCenter().y},
             draw::abridged(fonts().small, "← " + notes[0] + more, box.GetWidth()));
  landmarks::add(fmt::format("note:{}", number_), box);
  if (scroll_.isPointedAt(box)) tooltip(fmt::format("{}", fmt::join(notes, "\n")));
}

}  // namespace spillway::web
