#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/editor/editor.h"

namespace spillway::web {

/// The places in a text that hold a query. Case counts only if the query has a capital letter.
class Search {
 public:
  /// Looks again if either has changed.
  void follow(const TextBuffer& buffer, std::string_view query);

  const std::vector<TextRange>& matches() const { return matches_; }
  std::span<const TextRange> matchesWithin(TextRange range) const;
  /// The place among the matches of the one that is selected, if one is.
  std::optional<size_t> placeOf(Selection selection) const;

  /// These go round the end of the text. There must be a match.
  TextRange firstFrom(size_t offset) const { return matches_[countBefore(offset) % matches_.size()]; }
  TextRange lastBefore(size_t offset) const {
    return matches_[(countBefore(offset) + matches_.size() - 1) % matches_.size()];
  }

 private:
  size_t countBefore(size_t offset) const;

  std::string query_;
  uint64_t revision_ = 0;
  std::vector<TextRange> matches_;
};

}  // namespace spillway::web
