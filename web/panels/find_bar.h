#pragma once

#include <vector>

#include "web/editor/search.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The strip under the source's title that finds text in it. Its field is an Editor too, so it has the same keys.
class FindBar {
 public:
  /// Whether this frame's keys ask to find something, wherever the keyboard is.
  static bool isAskedFor();

  bool isOpen() const { return isOpen_; }
  bool hasKeyboard() const { return hasKeyboard_; }
  void leave() { hasKeyboard_ = false; }

  /// Returns whether the keys of this frame were the bar's. Finding selects in `editor`.
  bool takeKeys(Editor& editor);
  /// Takes its room off the top of `area`. Returns whether it was clicked.
  bool draw(Editor& editor, ImRect& area, bool showCaret);
  /// The matches on a line, counting from its start.
  std::vector<TextRange> matchesOn(const TextBuffer& buffer, size_t line) const;

 private:
  void open(const Editor& editor);
  void close() { isOpen_ = hasKeyboard_ = false; }
  void step(Editor& editor, bool isForwards);
  void editQuery(Editor& editor);
  bool drawField(const ImRect& box, bool showCaret);

  Editor query_;
  Search search_;
  bool isOpen_ = false;
  bool hasKeyboard_ = false;
};

}  // namespace spillway::web
