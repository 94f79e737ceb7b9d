#pragma once

#include <cstddef>
#include <optional>

#include "web/source/find_view.h"
#include "web/source/line_view.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Scrolls over the source's lines, and lets the pointer select in them.
class EditorView {
 public:
  struct Pointed {
    size_t line;
    std::optional<size_t> offsetInLine;  // of the character under the pointer, if there is one
    ImRect word;                         // the box of the word around that
    bool isResting = false;              // for long enough to want help
  };

  struct Result {
    std::optional<Pointed> pointed;
    bool isSelecting = false;
    std::optional<ImRect> caret;          // if it is in view
    std::optional<size_t> clickedMargin;  // the line beside which the margin was clicked
  };

  explicit EditorView(Workspace& workspace) : workspace_(workspace) {}

  Result draw(const ImRect& area, FindBar& find);

  void revealCaret() { revealsCaret_ = true; }
  void revealLine(size_t line) { lineToReveal_ = line; }
  ptrdiff_t linesPerPage() const { return linesPerPage_; }

 private:
  Editor& editor() const { return workspace_.document().editor(); }
  Result drawText(const ImRect& area, FindBar& find);
  std::optional<ImRect> takeReveal(const EditorGrid& grid);
  Result followPointer(const ScrollArea& scroll, const EditorGrid& grid);
  void selectWithPointer(size_t offset);
  /// Returns the caret's box, if it is in view.
  std::optional<ImRect> paintLines(const ScrollArea& scroll, const EditorGrid& grid, FindBar& find) const;

  Workspace& workspace_;

  bool revealsCaret_ = false;
  std::optional<size_t> lineToReveal_;
  ptrdiff_t linesPerPage_ = 1;

  // A drag grows by characters, words or lines, after one, two or three clicks.
  int clicks_ = 0;
  TextRange dragStart_;
};

}  // namespace spillway::web
