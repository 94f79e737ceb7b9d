#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "web/source/line_facts.h"
#include "web/ui/rows.h"

namespace spillway::web {

/// The lengths of the editor's grid, in its content's coordinates.
struct EditorGrid {
  explicit EditorGrid(const TextBuffer& buffer);

  float x(size_t column) const { return gutter + cell * static_cast<float>(column); }
  /// Where the margin ends.
  float stripe() const;

  RowGrid rows;
  float cell;
  float gutter;
};

/// Draws one line of the source, with its margin and what stands after it.
class LinePainter {
 public:
  LinePainter(const ScrollArea& scroll, const EditorGrid& grid, const TextBuffer& buffer, size_t line);

  void paintGutter(const LineFacts& facts, bool hasCaret) const;
  /// `selected` counts from the start of the text, and `found` from that of the line.
  void paintText(const LineFacts& facts, TextRange selected, std::span<const TextRange> found) const;
  void paintCaret(size_t offset) const;

  /// Of a range that counts from the start of the text.
  ImRect boxInText(TextRange range) const { return boxOf({range.begin - range_.begin, range.end - range_.begin}); }

 private:
  float xAt(size_t offset) const;
  ImRect boxOf(TextRange range) const { return {xAt(range.begin), row_.Min.y, xAt(range.end), row_.Max.y}; }

  void paintMargin(const LineFacts& facts, const ImRect& margin) const;
  void paintSelection(TextRange selected) const;
  void paintFound(TextRange range) const;
  void paintLight(TextRange range) const;
  void paintCharacters(std::span<const LineFacts::Word> words) const;
  void paintSquiggle(const LineFacts::Mark& mark) const;
  void paintAfterText(const LineFacts& facts) const;
  void paintNotes(std::span<const std::string> notes, const ImRect& box) const;

  const ScrollArea& scroll_;
  const EditorGrid& grid_;
  uint32_t number_;
  TextRange range_;
  std::string_view text_;
  ImRect row_;
};

}  // namespace spillway::web
