#include "web/editor/search.h"

#include <algorithm>

#include "core/base/utf8.h"

namespace spillway::web {

void Search::follow(const TextBuffer& buffer, std::string_view query) {
  if (buffer.revision() == revision_ && query == query_) return;
  revision_ = buffer.revision();
  query_ = query;
  matches_.clear();
  if (query.empty()) return;
  std::string text = buffer.text();
  if (std::all_of(query.begin(), query.end(), [](char letter) { return asciiLower(letter) == letter; }))
    std::transform(text.begin(), text.end(), text.begin(), asciiLower);
  for (size_t at = text.find(query); at != std::string::npos; at = text.find(query, at + query.size()))
    matches_.push_back({at, at + query.size()});
}

size_t Search::countBefore(size_t offset) const {
  return std::partition_point(matches_.begin(), matches_.end(), [&](TextRange match) { return match.begin < offset; }) -
         matches_.begin();
}

std::span<const TextRange> Search::matchesWithin(TextRange range) const {
  const size_t first = countBefore(range.begin);
  return std::span(matches_).subspan(first, countBefore(range.end) - first);
}

std::optional<size_t> Search::placeOf(Selection selection) const {
  const size_t place = countBefore(selection.range().begin);
  return place < matches_.size() && matches_[place] == selection.range() ? std::optional(place) : std::nullopt;
}

}  // namespace spillway::web
