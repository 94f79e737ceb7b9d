#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/editor/editor.h"
#include "web/editor/search.h"

namespace spillway::web {

/// Finding text in an editor, which selects the match that it comes to.
class Finder {
 public:
  explicit Finder(Editor& editor) : editor_(editor) {}

  /// A match that still fits a longer query stays selected.
  void setQuery(std::string_view query);
  /// What the selection asks to be looked for, or nothing.
  std::string_view querySelected();
  /// Goes round the end of the text.
  void step(bool isForwards);

  /// "2 of 5", "5 found", "none", or nothing without a query.
  std::string count();
  /// Counting from its start.
  std::vector<TextRange> matchesOn(size_t line);

 private:
  const Search& search();

  Editor& editor_;
  std::string query_;
  Search search_;
};

}  // namespace spillway::web
