#include "web/help/search.h"

#include <algorithm>
#include <string>

#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::web {
namespace {

using Terms = std::vector<std::string_view>;

constexpr size_t kMostTerms = 8;
constexpr size_t kMostBlocksInHit = 4;

// What a whole word is worth, by where it stands. The start of a word is worth half.
constexpr int kInHeading = 8;
constexpr int kInNameOfRow = 6;
constexpr int kInText = 2;

Terms splitAt(std::string_view separators, std::string_view text) {
  Terms words;
  while (!(text = withoutLeading(text, separators)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(separators)));
    text.remove_prefix(words.back().size());
  }
  return words;
}

std::string_view singular(std::string_view word) {
  return word.size() > 3 && asciiLower(word.back()) == 's' ? word.substr(0, word.size() - 1) : word;
}

int scoreAmong(const Terms& words, std::string_view term, int worth) {
  int best = 0;
  for (const std::string_view word : words) {
    if (equalsIgnoringCase(singular(word), singular(term))) return worth;
    if (term.size() > 1 && equalsIgnoringCase(word.substr(0, term.size()), term)) best = worth / 2;
  }
  return best;
}

int scoreInProse(std::string_view text, std::string_view term, int worth) {
  const int score = scoreAmong(splitAt(" \n.,;:()[]{}\"'=+@", text), term, worth);
  // Such as `->` or `ctrl+f`, which are no words.
  const bool hasSign = term.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string_view::npos;
  const auto isSame = [](char a, char b) { return asciiLower(a) == b; };
  const bool isThere = hasSign && std::search(text.begin(), text.end(), term.begin(), term.end(), isSame) != text.end();
  return isThere ? std::max(score, kInText) : score;
}

int scoreIn(const manual::Block& block, std::string_view term) {
  using enum manual::Block::Is;
  if (block.is == Headings) return 0;
  int best = scoreAmong(splitAt(" ", block.searchWords), term, kInHeading);
  for (const manual::Passage& cell : block.cells) {
    const bool namesRow = block.is == Row && &cell == block.cells.data();
    const int worth = block.is == Example ? 1 : namesRow ? kInNameOfRow : kInText;
    best = std::max(best, scoreInProse(manual::textOf(cell), term, worth));
  }
  return best;
}

int scoreInHeading(const manual::Topic& topic, std::string_view term) {
  return std::max(scoreInProse(topic.title, term, kInHeading),
                  scoreAmong(splitAt(" ", topic.searchWords), term, kInHeading));
}

struct ScoredHit {
  HelpHit hit;
  int score = 0;
};

ScoredHit searchTopic(const manual::Topic& topic, const Terms& terms) {
  ScoredHit scored{{&topic}};
  std::vector<int> blockScores(topic.blocks.size());
  for (const std::string_view term : terms) {
    int best = 0;
    for (size_t index = 0; index < blockScores.size(); ++index) {
      const int score = scoreIn(topic.blocks[index], term);
      blockScores[index] += score;
      best = std::max(best, score);
    }
    scored.score += best + scoreInHeading(topic, term);
  }
  const int best = *std::max_element(blockScores.begin(), blockScores.end());
  for (size_t index = 0; index < blockScores.size() && scored.hit.blocks.size() < kMostBlocksInHit; ++index) {
    if (2 * blockScores[index] > best) scored.hit.blocks.push_back(&topic.blocks[index]);
  }
  return scored;
}

}  // namespace

std::vector<HelpHit> searchManual(std::string_view query) {
  std::string lowered(query);
  std::transform(lowered.begin(), lowered.end(), lowered.begin(), asciiLower);
  Terms terms = splitAt(" ", lowered);
  terms.resize(std::min(terms.size(), kMostTerms));

  std::vector<ScoredHit> scored;
  int best = 0;
  for (const manual::Topic& topic : manual::topics()) {
    scored.push_back(searchTopic(topic, terms));
    best = std::max(best, scored.back().score);
  }
  // A word such as "if" is also in much prose that is not about it.
  std::vector<HelpHit> hits;
  for (int score = best; score > best / 4; --score) {
    for (const ScoredHit& each : scored) {
      if (each.score == score) hits.push_back(each.hit);
    }
  }
  return hits;
}

}  // namespace spillway::web
