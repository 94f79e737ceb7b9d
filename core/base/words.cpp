#include "core/base/words.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"

namespace spillway {
namespace {

constexpr size_t kLongestWord = 40;

// Nobody has typed a function with more names than this, and each of a hundred errors would compare them all.
constexpr size_t kMostCandidates = 5000;

/// The insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`. Case is free.
size_t editDistance(std::string_view a, std::string_view b) {
  const auto same = [&](size_t i, size_t j) { return asciiLower(a[i - 1]) == asciiLower(b[j - 1]); };
  std::array<size_t, kLongestWord + 1> beforeLast{};
  std::array<size_t, kLongestWord + 1> last{};
  std::array<size_t, kLongestWord + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    beforeLast = last;
    last = row;
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], beforeLast[j - 2] + 1);
    }
  }
  return row[b.size()];
}

}  // namespace

// Any one letter is a single edit from any other, so there only a change of case is a likely slip.
Suggestion::Suggestion(std::string_view word)
    : word_(word), distanceToBeat_(word.size() < 2 ? 1 : std::max<size_t>(word.size() / 3, 1) + 1) {}

void Suggestion::consider(std::string_view candidate) {
  const size_t longer = std::max(word_.size(), candidate.size());
  const size_t shorter = std::min(word_.size(), candidate.size());
  if (++considered_ > kMostCandidates) return;
  if (longer > kLongestWord || longer - shorter >= distanceToBeat_ || candidate == word_) return;
  const size_t distance = editDistance(word_, candidate);
  if (distance >= distanceToBeat_) return;
  distanceToBeat_ = distance;
  best_ = candidate;
}

std::string Suggestion::hint() const { return best_.empty() ? "" : "did you mean " + inQuotes(best_) + "?"; }

std::optional<size_t> findWord(std::string_view word, std::span<const std::string_view> choices) {
  for (size_t i = 0; i < choices.size(); ++i) {
    if (equalsIgnoringCase(word, choices[i])) return i;
  }
  return std::nullopt;
}

std::string listOfChoices(std::span<const std::string_view> choices) {
  std::string list;
  for (size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) list += i + 1 == choices.size() ? " or " : ", ";
    list += choices[i];
  }
  return list;
}

std::string hintAmong(std::string_view word, std::span<const std::string_view> choices) {
  Suggestion suggestion(word);
  for (const std::string_view choice : choices) suggestion.consider(choice);
  const std::string hint = suggestion.hint();
  return hint.empty() ? "expected " + listOfChoices(choices) : hint;
}

std::string quotedForShell(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return quoted + "'";
}

}  // namespace spillway
