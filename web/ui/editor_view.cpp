#include "web/ui/editor_view.h"

#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "web/editor/characters.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The lengths of the grid, in the content's coordinates.
struct Grid {
  explicit Grid(const TextBuffer& buffer)
      : gutter(px(32) + draw::cellWidth(fonts().smallCode) * std::max(2.0f, digitsOf(buffer.lineCount()))) {}

  static float digitsOf(size_t number) { return static_cast<float>(std::to_string(number).size()); }
  float x(size_t column) const { return gutter + cell * static_cast<float>(column); }
  float stripe() const { return gutter - px(10); }
  float y(size_t line) const { return top + row * static_cast<float>(line); }

  float cell = draw::cellWidth(fonts().code);
  float row = px(20);
  float top = px(6);
  float gutter;
};

ImU32 colourOf(const LineStyle::Mark& mark) { return mark.isError ? palette().red : palette().yellow; }

class LinePainter {
 public:
  LinePainter(const ScrollArea& scroll, const Grid& grid, const TextBuffer& buffer, size_t line)
      : scroll_(scroll),
        grid_(grid),
        line_(line),
        range_(buffer.lineRange(line)),
        text_(buffer.line(line)),
        row_(scroll.view().Min.x, scroll.origin().y + grid.y(line), scroll.view().Max.x,
             scroll.origin().y + grid.y(line + 1)) {}

  void paintGutter(const LineStyle& style, bool hasCaret) const {
    landmarks::add(fmt::format("line:{}", line_ + 1), row_, style.isLit);
    if (hasCaret) draw::fill(row_, withAlpha(palette().text, 0.045f));
    const ImRect box{row_.Min + px(2, 0), row_.Max - px(2, 0)};
    if (style.spotlight != 0) {
      draw::spotlight(box, style.spotlight);
      landmarks::add(fmt::format("here:line:{}", line_ + 1), box);
    } else if (style.isLit) {
      draw::light(box);
    }

    const float middle = row_.GetCenter().y;
    const float stripe = row_.Min.x + grid_.stripe();
    const ImU32 ink = hasCaret || style.isLit ? palette().text : palette().faint;
    draw::textBefore({fonts().smallCode, ink}, {stripe - px(5), middle}, std::to_string(line_ + 1));
    if (style.spotlight == 0) {
      draw::fill({stripe, row_.Min.y + px(1), stripe + px(3), row_.Max.y - px(1)}, style.stripe);
    } else {
      draw::icon(draw::Icon::Arrow, {stripe + px(1), middle}, style.spotlight);
    }
    paintMargin(style, {row_.Min, {stripe, row_.Max.y}});
  }

  void paintText(const LineStyle& style, TextRange selected) const {
    ImGui::PushClipRect({row_.Min.x + grid_.gutter - px(4), row_.Min.y}, row_.Max, true);
    paintSelection(selected);
    for (const TextRange found : style.found) paintFound(found);
    for (const LineStyle::Run& run : style.runs) {
      if (run.isLit) paintLight(run.range);
    }
    paintCharacters(style.runs);
    for (const LineStyle::Mark& mark : style.marks) paintSquiggle(mark);
    if (!style.marks.empty()) paintMessage(style.marks.front());
    if (style.marks.empty()) paintNotes(style.notes, paintWhyIdle(style.whyIdle));
    ImGui::PopClipRect();
  }

  ImRect boxAt(size_t offset) const { return boxOf({offset - range_.begin, offset - range_.begin}); }

  ImRect boxOfWord(const TextBuffer& buffer, size_t offsetInLine) const {
    const TextRange word = wordAround(buffer, range_.begin + offsetInLine);
    return boxOf({word.begin - range_.begin, word.end - range_.begin});
  }

  void paintCaret(size_t offset) const {
    const ImVec2 top{xAt(offset - range_.begin), row_.Min.y};
    if (top.x < row_.Min.x + grid_.gutter) return;
    draw::fill({top.x - px(1), top.y + px(1), top.x + px(1), row_.Max.y - px(1)}, palette().text);
    placeInputMethod(top, grid_.row);
  }

 private:
  void paintMargin(const LineStyle& style, const ImRect& margin) const {
    const ImVec2 centre{margin.Min.x + px(10), margin.GetCenter().y};
    landmarks::add(fmt::format("margin:{}", line_ + 1), margin, style.hasBreakpoint);
    if (style.hasBreakpoint) {
      draw::icon(style.whyIdle.empty() ? draw::Icon::Disc : draw::Icon::Ring, centre, palette().red);
      if (!style.whyIdle.empty()) landmarks::add(fmt::format("idle:{}", line_ + 1), margin);
    } else if (!style.marks.empty()) {
      const LineStyle::Mark& mark = style.marks.front();
      return draw::icon(mark.isError ? draw::Icon::Cross : draw::Icon::Warning, centre, colourOf(mark));
    } else if (style.stripe != 0 && scroll_.isPointedAt(margin)) {
      draw::icon(draw::Icon::Disc, centre, withAlpha(palette().red, 0.4f));
    }
  }

  float xAt(size_t offset) const { return scroll_.origin().x + grid_.x(widthInCells(text_.substr(0, offset))); }
  ImRect boxOf(TextRange range) const { return {xAt(range.begin), row_.Min.y, xAt(range.end), row_.Max.y}; }

  void paintSelection(TextRange selected) const {
    if (selected.empty() || selected.end <= range_.begin || selected.begin > range_.end) return;
    ImRect box = boxOf({std::max(selected.begin, range_.begin) - range_.begin, selected.end - range_.begin});
    if (selected.end > range_.end) box.Max.x += grid_.cell / 2;
    draw::fill(box, ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
  }

  void paintFound(TextRange range) const {
    const ImRect box = boxOf(range);
    draw::fill(box, withAlpha(palette().yellow, 0.07f), px(2));
    draw::outline(box, palette().yellow, px(2));
  }

  void paintLight(TextRange range) const {
    ImRect box = boxOf(range);
    box.Expand({px(2), -px(1)});
    draw::light(box);
    landmarks::add(fmt::format("lit:name:{}:{}", line_ + 1, text_.substr(range.begin, range.end - range.begin)), box);
  }

  // A character at a time, so that tabs, wide characters and invalid bytes all keep to the grid.
  void paintCharacters(const std::vector<LineStyle::Run>& runs) const {
    ImFont* font = fonts().code;
    const float y = draw::topOfLine(font, row_.GetCenter().y);
    auto run = runs.begin();
    for (size_t offset = 0, column = 0; offset < text_.size();) {
      const float x = scroll_.origin().x + grid_.x(column);
      if (x > row_.Max.x) return;
      while (run != runs.end() && run->range.end <= offset) ++run;
      const ImU32 ink = run != runs.end() && run->range.begin <= offset ? run->colour : palette().text;
      const Character character = characterAt(text_, offset);
      if (x >= row_.Min.x) font->RenderChar(ImGui::GetWindowDrawList(), font->FontSize, {x, y}, ink, character.code);
      column = columnAfter(character.code, column);
      offset += character.length;
    }
  }

  void paintSquiggle(const LineStyle::Mark& mark) const {
    ImRect box = boxOf(mark.range);
    box.Max.x = std::max(box.Max.x, box.Min.x + grid_.cell);
    box.ClipWithFull(row_);
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    const float step = px(2);
    for (int point = 0; point <= static_cast<int>(box.GetWidth() / step); ++point) {
      drawList.PathLineTo({box.Min.x + step * static_cast<float>(point), box.Max.y - (point % 2 ? px(1) : px(3))});
    }
    drawList.PathStroke(colourOf(mark), 0, px(1));

    const ImRect gutter{row_.Min, {row_.Min.x + grid_.gutter, row_.Max.y}};
    if (scroll_.isPointedAt(box) || scroll_.isPointedAt(gutter)) tooltip(mark.message);
  }

  /// Returns where the notes may start.
  float paintWhyIdle(std::string_view why) const {
    const ImVec2 at{xAt(text_.size()) + 2 * grid_.cell, row_.GetCenter().y};
    return why.empty() ? at.x
                       : draw::textWithin({fonts().small, palette().red}, at, row_.Max.x - px(4), why) + grid_.cell;
  }

  void paintNotes(std::span<const std::string> notes, float left) const {
    if (notes.empty()) return;
    const ImRect box{left, row_.Min.y, row_.Max.x - px(4), row_.Max.y};
    const std::string first = notes.size() == 1 ? notes[0] : fmt::format("{} (+{})", notes[0], notes.size() - 1);
    draw::textWithin({fonts().small, withAlpha(palette().violet, 0.8f)}, {box.Min.x, box.GetCenter().y}, box.Max.x,
                     "← " + first);
    landmarks::add(fmt::format("note:{}", line_ + 1), box);
    if (scroll_.isPointedAt(box)) tooltip(fmt::format("{}", fmt::join(notes, "\n")));
  }

  void paintMessage(const LineStyle::Mark& mark) const {
    const ImVec2 at{xAt(text_.size()) + 3 * grid_.cell, row_.GetCenter().y};
    draw::textWithin({fonts().small, colourOf(mark)}, at, row_.Max.x - px(4), mark.message);
  }

  const ScrollArea& scroll_;
  const Grid& grid_;
  size_t line_;
  TextRange range_;
  std::string_view text_;
  ImRect row_;
};

// The pointer's place in the grid. It may lie outside the text.
ImVec2 pointerInCells(const ScrollArea& scroll, const Grid& grid) {
  const ImVec2 at = ImGui::GetMousePos() - scroll.origin();
  return {(at.x - grid.gutter) / grid.cell, (at.y - grid.top) / grid.row};
}

size_t offsetNear(const TextBuffer& buffer, ImVec2 cell) {
  if (cell.y >= static_cast<float>(buffer.lineCount())) return buffer.text().size();
  const TextRange line = buffer.lineRange(static_cast<size_t>(std::max(0.0f, cell.y)));
  return line.begin + offsetNearColumn(buffer.slice(line), cell.x);
}

std::optional<EditorView::Pointed> pointedAt(const TextBuffer& buffer, ImVec2 cell) {
  if (cell.y < 0 || cell.y >= static_cast<float>(buffer.lineCount())) return std::nullopt;
  const auto line = static_cast<size_t>(cell.y);
  const size_t offset = offsetNearColumn(buffer.line(line), std::floor(cell.x));
  if (cell.x < 0 || offset == buffer.line(line).size()) return EditorView::Pointed{line, std::nullopt};
  return EditorView::Pointed{line, offset};
}

TextRange unitAround(const TextBuffer& buffer, size_t offset, int clicks) {
  if (clicks == 1) return {offset, offset};
  return clicks == 2 ? wordAround(buffer, offset) : lineAround(buffer, offset);
}

}  // namespace

std::optional<ImRect> EditorView::takeReveal(const Editor& editor) {
  const Grid grid(editor.buffer());
  const std::optional<size_t> line = std::exchange(lineToReveal_, std::nullopt);
  if (line) return ImRect{0, grid.y(*line) - grid.row, 0, grid.y(*line + 2)};
  if (!std::exchange(revealsCaret_, false)) return std::nullopt;

  const float x = grid.x(editor.buffer().columnAt(editor.selection().caret));
  const float y = grid.y(editor.caretLine());
  return ImRect{x - grid.gutter - 2 * grid.cell, y - grid.top, x + 2 * grid.cell, y + grid.row + grid.top};
}

void EditorView::selectWithPointer(Editor& editor, size_t offset) {
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const size_t anchor = editor.selection().anchor;
    clicks_ = ImGui::GetIO().KeyShift ? 1 : ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
    dragStart_ = ImGui::GetIO().KeyShift ? TextRange{anchor, anchor} : unitAround(editor.buffer(), offset, clicks_);
  }
  const TextRange reached = unitAround(editor.buffer(), offset, clicks_);
  const bool isBackwards = reached.begin < dragStart_.begin;
  editor.select(isBackwards ? Selection{dragStart_.end, reached.begin} : Selection{dragStart_.begin, reached.end});
  // This is what scrolls the text when a drag leaves the view.
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) revealCaret();
}

EditorView::Result EditorView::draw(Editor& editor, const ImRect& area, bool showCaret, const Stylist& styleOf) {
  const TextBuffer& buffer = editor.buffer();
  const Grid grid(buffer);
  const ImVec2 contentSize{grid.x(buffer.widestLine() + 1), grid.y(buffer.lineCount()) + grid.top};
  const std::optional<ImRect> reveal = takeReveal(editor);
  const ScrollArea scroll("text", area, contentSize, reveal);
  linesPerPage_ = std::max<ptrdiff_t>(1, static_cast<ptrdiff_t>(scroll.view().GetHeight() / grid.row) - 1);

  Result result;
  const ImVec2 margin{grid.stripe(), 0};
  if (scroll.isPointedAt({scroll.view().Min, scroll.view().GetBL() + margin})) {
    const std::optional<Pointed> beside = pointedAt(buffer, pointerInCells(scroll, grid));
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (beside && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) result.clickedMargin = beside->line;
  }
  ImGui::SetCursorScreenPos(scroll.view().Min + margin);
  ImGui::InvisibleButton("surface", ImMax(scroll.view().GetSize() - margin, {1, 1}));
  landmarks::add("editor", scroll.view());
  landmarks::add("text", {{scroll.view().Min.x + grid.gutter, scroll.view().Min.y + grid.top}, scroll.view().Max});
  result.isSelecting = ImGui::IsItemActive();
  if (result.isSelecting) selectWithPointer(editor, offsetNear(buffer, pointerInCells(scroll, grid)));
  if (ImGui::IsItemHovered()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
    result.pointed = pointedAt(buffer, pointerInCells(scroll, grid));
    if (result.pointed)
      result.pointed->isResting = !result.isSelecting && ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal);
  }

  const RowRange rows = scroll.visibleRows(grid.top, grid.row, buffer.lineCount());
  for (size_t line = rows.first; line < rows.end; ++line) {
    const LinePainter painter(scroll, grid, buffer, line);
    const LineStyle style = styleOf(line);
    const bool hasCaret = showCaret && line == editor.caretLine();
    painter.paintGutter(style, hasCaret);
    painter.paintText(style, editor.selection().range());
    if (result.pointed && result.pointed->line == line && result.pointed->offsetInLine) {
      result.pointed->word = painter.boxOfWord(buffer, *result.pointed->offsetInLine);
    }
    if (!hasCaret) continue;
    painter.paintCaret(editor.selection().caret);
    result.caret = painter.boxAt(editor.selection().caret);
  }
  return result;
}

}  // namespace spillway::web
