#include "web/source/editor_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "web/editor/characters.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

// The pointer's place in the grid. It may lie outside the text.
ImVec2 pointerInCells(const ScrollArea& scroll, const EditorGrid& grid) {
  const ImVec2 at = ImGui::GetMousePos() - scroll.origin();
  return {(at.x - grid.gutter) / grid.cell, (at.y - grid.rows.top) / grid.rows.height};
}

std::optional<size_t> lineOf(ImVec2 cell, const TextBuffer& buffer) {
  if (cell.y < 0 || cell.y >= static_cast<float>(buffer.lineCount())) return std::nullopt;
  return static_cast<size_t>(cell.y);
}

size_t offsetNear(ImVec2 cell, const TextBuffer& buffer) {
  if (cell.y >= static_cast<float>(buffer.lineCount())) return buffer.text().size();
  const TextRange line = buffer.lineRange(static_cast<size_t>(std::max(0.0f, cell.y)));
  return line.begin + offsetNearColumn(buffer.slice(line), cell.x);
}

std::optional<EditorView::Pointed> pointedIn(const ScrollArea& scroll, const EditorGrid& grid,
                                             const TextBuffer& buffer) {
  const ImVec2 cell = pointerInCells(scroll, grid);
  const std::optional<size_t> line = lineOf(cell, buffer);
  if (!line) return std::nullopt;
  const size_t offset = offsetNearColumn(buffer.line(*line), std::floor(cell.x));
  if (cell.x < 0 || offset == buffer.line(*line).size()) return EditorView::Pointed{*line, std::nullopt};
  const TextRange word = wordAround(buffer, buffer.lineRange(*line).begin + offset);
  return EditorView::Pointed{*line, offset, LinePainter(scroll, grid, buffer, *line).boxInText(word)};
}

TextRange unitAround(const TextBuffer& buffer, size_t offset, int clicks) {
  if (clicks == 1) return {offset, offset};
  return clicks == 2 ? wordAround(buffer, offset) : lineAround(buffer, offset);
}

}  // namespace

EditorView::Result EditorView::draw(const ImRect& area, FindBar& find) {
  // Each tab keeps its own place.
  ImGui::PushID(static_cast<int>(indexOf(workspace_.document().files().shown())));
  const Result result = drawText(area, find);
  ImGui::PopID();
  return result;
}

EditorView::Result EditorView::drawText(const ImRect& area, FindBar& find) {
  const TextBuffer& buffer = editor().buffer();
  const EditorGrid grid(buffer);
  const ImVec2 contentSize{grid.x(buffer.widestLine() + 1), grid.rows.topOf(buffer.lineCount()) + grid.rows.top};
  const ScrollArea scroll("text", area, contentSize, takeReveal(grid));
  const ImRect& view = scroll.view();
  linesPerPage_ = std::max<ptrdiff_t>(1, static_cast<ptrdiff_t>(view.GetHeight() / grid.rows.height) - 1);
  landmarks::add("editor", view);
  landmarks::add("text", {view.Min + ImVec2{grid.gutter, grid.rows.top}, view.Max});

  Result result = followPointer(scroll, grid);
  result.caret = paintLines(scroll, grid, find);
  return result;
}

std::optional<ImRect> EditorView::takeReveal(const EditorGrid& grid) {
  const RowGrid& rows = grid.rows;
  const bool revealsCaret = std::exchange(revealsCaret_, false);
  if (const std::optional<size_t> line = std::exchange(lineToReveal_, std::nullopt))
    return ImRect{0, rows.topOf(*line) - rows.height, 0, rows.topOf(*line + 2)};
  if (!revealsCaret) return std::nullopt;

  const float x = grid.x(editor().buffer().columnAt(editor().selection().caret));
  const float y = rows.topOf(editor().caretLine());
  return ImRect{x - grid.gutter - 2 * grid.cell, y - rows.top, x + 2 * grid.cell, y + rows.height + rows.top};
}

EditorView::Result EditorView::followPointer(const ScrollArea& scroll, const EditorGrid& grid) {
  const TextBuffer& buffer = editor().buffer();
  const ImRect& view = scroll.view();
  const ImVec2 margin{grid.stripe(), 0};
  Result result;
  if (scroll.isPointedAt({view.Min, view.GetBL() + margin})) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
      result.clickedMargin = lineOf(pointerInCells(scroll, grid), buffer);
  }

  ImGui::SetCursorScreenPos(view.Min + margin);
  ImGui::InvisibleButton("surface", ImMax(view.GetSize() - margin, {1, 1}));
  result.isSelecting = ImGui::IsItemActive();
  if (result.isSelecting) selectWithPointer(offsetNear(pointerInCells(scroll, grid), buffer));
  if (!ImGui::IsItemHovered()) return result;
  ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  result.pointed = pointedIn(scroll, grid, buffer);
  if (result.pointed)
    result.pointed->isResting = !result.isSelecting && ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal);
  return result;
}

void EditorView::selectWithPointer(size_t offset) {
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const bool extends = ImGui::GetIO().KeyShift;
    const size_t anchor = editor().selection().anchor;
    clicks_ = extends ? 1 : ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
    dragStart_ = extends ? TextRange{anchor, anchor} : unitAround(editor().buffer(), offset, clicks_);
  }
  const TextRange reached = unitAround(editor().buffer(), offset, clicks_);
  const bool isBackwards = reached.begin < dragStart_.begin;
  editor().select(isBackwards ? Selection{dragStart_.end, reached.begin} : Selection{dragStart_.begin, reached.end});
  // This is what scrolls the text when a drag leaves the view.
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) revealCaret();
}

std::optional<ImRect> EditorView::paintLines(const ScrollArea& scroll, const EditorGrid& grid, FindBar& find) const {
  const Selection selection = editor().selection();
  const RowRange rows = grid.rows.visibleIn(scroll, editor().buffer().lineCount());
  std::optional<ImRect> caret;
  for (size_t line = rows.first; line < rows.end; ++line) {
    const LinePainter painter(scroll, grid, editor().buffer(), line);
    const LineFacts facts = LineFacts::of(workspace_, line);
    const bool hasCaret = workspace_.keys().goTo(KeyHolder::Source) && line == editor().caretLine();
    painter.paintGutter(facts, hasCaret);
    painter.paintText(facts, selection.range(), find.matchesOn(line));
    if (!hasCaret) continue;
    painter.paintCaret(selection.caret);
    caret = painter.boxInText({selection.caret, selection.caret});
  }
  return caret;
}

}  // namespace spillway::web
