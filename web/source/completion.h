#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/front/source/colours.h"
#include "web/document/document.h"

namespace spillway::web {

struct Completion {
  std::string word;
  front::Role role;
  std::string detail;  // its type, or how it is written
  std::string help;
};

struct Completions {
  static constexpr size_t kMost = 200;

  TextRange word;  // that one of them would replace
  std::vector<Completion> choices;
  bool isAlreadyWhole = false;  // the word is one of those that fit
};

/// Gathers the words that start as the one at a place in the shown file does. The document's compilation may be of an
/// earlier text, and have errors.
class CompletionList {
 public:
  CompletionList(const Document& document, size_t caret, TextRange word);

  const front::CompiledSource& compiled() const { return *document_.compilation(); }
  /// That of the shown file.
  const front::Outline& outline() const;
  std::string_view typed() const { return typed_; }
  bool fits(std::string_view word) const;

  void offer(std::string_view word, front::Role role, std::string detail = "", std::string help = "");
  void offerAll(std::span<const std::string_view> words, front::Role role);
  /// Those of all files, each with a mark before its name.
  void offerFunctions(std::string_view mark = "");
  void offerLabels(const front::Outline::Function& function, std::string_view mark = "");
  /// The library has too many to list before a letter is typed.
  void offerLibraryFunctions();
  void offerLibraryData();

  Completions take() { return std::move(result_); }

 private:
  void offerLibrary(bool isFunction);

  const Document& document_;
  std::string_view typed_;
  std::string_view whole_;
  Completions result_;
};

/// The run of letters, digits and `more` that a place in the shown file is in or at the end of. It may be empty, and is
/// nothing in a comment, a string or a number.
std::optional<TextRange> wordToComplete(const Document& document, size_t caret, std::string_view more);

}  // namespace spillway::web
