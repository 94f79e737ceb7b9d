#include "core/front/assembly/repeats.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::assembly {

bool skipBlock(Lexer& lexer, const BlockWords& words) {
  size_t depth = 1;
  for (Statement statement; statement.readFrom(lexer);) {
    const std::string_view word = statement.peek(statement.peek(1).isSign(":") ? 2 : 0).text;
    if (isOneOf(word, words.opening)) ++depth;
    if (isOneOf(word, words.closing) && --depth == 0) return true;
  }
  return false;
}

void Repeats::open(uint64_t count, Span directive) {
  if (count > 0) return open_.push_back({directive, lexer_.offset(), count - 1});
  if (!skipBlock(lexer_, words_)) refuseUnclosed(directive);
}

void Repeats::close(Statement& statement, Span directive) {
  if (open_.empty()) return statement.fail({directive, "there is no repeat for this to end"});
  Block& block = open_.back();
  const bool isUnpaid = std::exchange(block.isFirstRound, false);
  if (block.roundsLeft == 0 || (isUnpaid && !afford(block.roundsLeft, lexer_.offset() - block.start, block.directive)))
    return open_.pop_back();
  --block.roundsLeft;
  lexer_.seek(block.start);
}

void Repeats::finish() {
  if (!open_.empty() && !draft_.isTooLarge) refuseUnclosed(open_.back().directive);
}

bool Repeats::afford(uint64_t rounds, uint64_t length, Span span) {
  constexpr uint64_t kMostRepeated = uint64_t{8} * limits::kMebibyte;
  constexpr uint64_t kLeastCharge = 8;
  spent_ += std::min(rounds, kMostRepeated) * std::max(length, kLeastCharge);
  if (spent_ <= kMostRepeated) return true;
  draft_.refuseAsTooLarge(
      span, fmt::format("this expands to more than the limit of {} MiB of text", kMostRepeated / limits::kMebibyte));
  return false;
}

void Repeats::refuseUnclosed(Span directive) {
  draft_.error({directive, "this repeat has no end", fmt::format("close it with {}", words_.closing)});
}

}  // namespace spillway::assembly
