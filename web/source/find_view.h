#pragma once

#include <vector>

#include "web/source/finder.h"
#include "web/ui/layout.h"
#include "web/ui/line_field.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The strip under the source's title that finds text in it.
class FindBar {
 public:
  /// Whether this frame's keys ask to find something, wherever the keyboard is.
  static bool isAskedFor();

  explicit FindBar(Workspace& workspace) : keys_(workspace.keys()), finder_(workspace.document()) {}

  /// Returns whether the keys of this frame were the bar's.
  bool takeKeys();
  /// Takes its room off the top of `area`, if it is open.
  void draw(ImRect& area);
  std::vector<TextRange> matchesOn(size_t line) { return isOpen_ ? finder_.matchesOn(line) : std::vector<TextRange>(); }

 private:
  void open();
  void close();
  void drawButtons(ImVec2 corner);

  Keys& keys_;
  Finder finder_;
  LineField query_;
  bool isOpen_ = false;
};

}  // namespace spillway::web
