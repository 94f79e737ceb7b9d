#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway {

/// What the option `skip` can say: no pass, or one of those in `kStages`, with underscores between its words.
constexpr auto kSkipWords = std::to_array<std::string_view>({
    "none",
    "fold",
    "value_numbering",
    "dead_code",
    "inlining",
    "pure_calls",
    "full_unrolling",
    "slot_promotion",
    "load_elimination",
    "scalar_replacement",
    "check_removal",
    "rotation",
    "invariant_motion",
    "check_hoisting",
    "division",
    "strength_reduction",
    "if_conversion",
    "partial_unrolling",
    "block_layout",
    "index_extension",
    "early_returns",
});
static_assert(kSkipWords.size() <= 32, "each pass is a bit of Options::skip");

/// Whether a word means that name, in which spaces or hyphens may stand for its underscores.
constexpr bool isSkipWordFor(std::string_view word, std::string_view name) {
  if (word.size() != name.size()) return false;
  for (size_t i = 0; i < word.size(); ++i) {
    if (word[i] != name[i] && (word[i] != '_' || (name[i] != ' ' && name[i] != '-'))) return false;
  }
  return true;
}

/// A pass's bit in Options::skip. In a constant, it does not compile for a pass that has no word above.
constexpr uint32_t skipBitOf(std::string_view pass) {
  size_t place = 0;
  while (!isSkipWordFor(kSkipWords[place], pass)) ++place;
  return 1U << place;
}

}  // namespace spillway
