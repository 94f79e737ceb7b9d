#pragma once

#include <array>
#include <string_view>

namespace spillway::web {

/// What the keys must know of a language. These are the IR's.
struct Habits {
  /// What starts a comment. The editor writes the first.
  std::array<std::string_view, 3> commentMarks = {";", "#", "//"};
  /// What starts a claim, if that looks like a comment. It is code all the same.
  std::string_view claimMark = {};
  std::string_view indent = "  ";
  /// Whether a text's own indentation counts for more, as in what a compiler has written.
  bool followsText = false;
  bool hasLabelsAtMargin = true;
};

}  // namespace spillway::web
