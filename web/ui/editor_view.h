#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/editor/editor.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// How one line should look. Ranges count from the start of the line.
struct LineStyle {
  struct Run {
    TextRange range;
    ImU32 colour;
    bool isLit;
  };
  struct Mark {
    TextRange range;
    bool isError;
    std::string_view message;
  };

  std::vector<Run> runs;
  std::vector<Mark> marks;
  std::vector<TextRange> found;
  std::span<const std::string> notes;  // shown after the text, unless there is a mark
  ImU32 stripe = 0;
  bool isLit = false;
  bool hasBreakpoint = false;
  std::string_view whyIdle;  // the breakpoint will not stop a run, if it will not. It is shown before the notes
  ImU32 spotlight = 0;       // the colour of the line that a run is at
};

/// Draws an Editor, only the lines in view, and lets the pointer select in it.
class EditorView {
 public:
  using Stylist = std::function<LineStyle(size_t line)>;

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

  Result draw(Editor& editor, const ImRect& area, bool showCaret, const Stylist& styleOf);

  void revealCaret() { revealsCaret_ = true; }
  void revealLine(size_t line) { lineToReveal_ = line; }
  ptrdiff_t linesPerPage() const { return linesPerPage_; }

 private:
  std::optional<ImRect> takeReveal(const Editor& editor);
  void selectWithPointer(Editor& editor, size_t offset);

  bool revealsCaret_ = false;
  std::optional<size_t> lineToReveal_;
  ptrdiff_t linesPerPage_ = 1;

  // A drag grows by characters, words or lines, after one, two or three clicks.
  int clicks_ = 0;
  TextRange dragStart_;
};

}  // namespace spillway::web
