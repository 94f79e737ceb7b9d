#pragma once

#include <vector>

#include "web/editor/search.h"
#include "web/ui/layout.h"
#include "web/ui/line_field.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The strip under the source's title that finds text in it.
class FindBar {
 public:
  /// Whether this frame's keys ask to find something, wherever the keyboard is.
  static bool isAskedFor();

  bool isOpen() const { return isOpen_; }

  /// Returns whether the keys of this frame were the bar's. Finding selects in the source.
  bool takeKeys(Workspace& workspace);
  /// Takes its room off the top of `area`.
  void draw(Workspace& workspace, ImRect& area);
  /// The matches on a line, counting from its start.
  std::vector<TextRange> matchesOn(const TextBuffer& buffer, size_t line) const;

 private:
  void open(Workspace& workspace);
  void close(Workspace& workspace);
  void step(Editor& editor, bool isForwards);
  void editQuery(Editor& editor);

  LineField query_;
  Search search_;
  bool isOpen_ = false;
};

}  // namespace spillway::web
