#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/document/document.h"
#include "web/editor/search.h"

namespace spillway::web {

/// Finding text in the file that is shown, whose editor selects the match that it comes to.
class Finder {
 public:
  explicit Finder(Document& document) : document_(document) {}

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
  Editor& editor() { return document_.editor(); }
  const Search& search();

  Document& document_;
  std::string query_;
  Search search_;
};

}  // namespace spillway::web
