#include "web/source/finder.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/document/words.h"

namespace spillway::web {

void Finder::setQuery(std::string_view query) {
  if (query == query_) return;
  query_ = query;
  editor().select(Selection::at(editor().selection().range().begin));
  step(true);
}

std::string_view Finder::querySelected() {
  const std::string_view selected = editor().buffer().slice(editor().selection().range());
  const bool isMatch = search().placeOf(editor().selection()).has_value();
  return isMatch || selected.find('\n') != std::string_view::npos ? std::string_view() : selected;
}

void Finder::step(bool isForwards) {
  if (search().matches().empty()) return;
  const TextRange selected = editor().selection().range();
  const TextRange match = isForwards ? search_.firstFrom(selected.end) : search_.lastBefore(selected.begin);
  editor().select({match.begin, match.end});
}

std::string Finder::count() {
  if (query_.empty()) return "";
  const size_t total = search().matches().size();
  if (total == 0) return "none";
  const std::optional<size_t> place = search_.placeOf(editor().selection());
  return place ? fmt::format("{} of {}", withCommas(*place + 1), withCommas(total)) : withCommas(total) + " found";
}

std::vector<TextRange> Finder::matchesOn(size_t line) {
  // Each costs the width of all before it, and a line may be of any length.
  constexpr size_t kMostOnALine = 200;
  const TextRange range = editor().buffer().lineRange(line);
  const std::span<const TextRange> all = search().matchesWithin(range);
  std::vector<TextRange> matches;
  for (const TextRange match : all.first(std::min(all.size(), kMostOnALine)))
    matches.push_back({match.begin - range.begin, match.end - range.begin});
  return matches;
}

const Search& Finder::search() {
  search_.follow(editor().buffer(), query_);
  return search_;
}

}  // namespace spillway::web
