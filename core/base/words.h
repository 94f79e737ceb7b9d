#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace spillway {

/// Finds the candidate that a mistyped word most likely meant.
class Suggestion {
 public:
  explicit Suggestion(std::string_view word);

  void consider(std::string_view candidate);

  /// "did you mean 'exit'?", or nothing if no candidate came close.
  std::string hint() const;

 private:
  std::string_view word_;
  std::string_view best_;
  size_t distanceToBeat_;
  size_t considered_ = 0;
};

/// The place of a keyword among `choices`, whatever its case.
std::optional<size_t> findWord(std::string_view word, std::span<const std::string_view> choices);

/// "a, b or c".
std::string listOfChoices(std::span<const std::string_view> choices);

/// A hint for a word that is none of `choices`: the closest if there is one, else all of them.
std::string hintAmong(std::string_view word, std::span<const std::string_view> choices);

/// One word to a POSIX shell, whatever is in it.
std::string quotedForShell(std::string_view text);

}  // namespace spillway
