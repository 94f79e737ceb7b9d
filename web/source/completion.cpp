#include "web/source/completion.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/meta/library.h"
#include "web/document/dialects.h"

namespace spillway::web {

using front::Outline;
using front::Role;

CompletionList::CompletionList(const Document& document, size_t caret, TextRange word)
    : document_(document),
      typed_(document.editor().buffer().slice({word.begin, caret})),
      whole_(document.editor().buffer().slice(word)),
      result_{word} {}

// Undo may have brought back a program with more files, which is yet to be compiled.
const Outline& CompletionList::outline() const {
  const FileId shown = document_.files().shown();
  return compiled().outline(indexOf(shown) < compiled().sources().size() ? shown : FileId{});
}

bool CompletionList::fits(std::string_view word) const {
  return equalsIgnoringCase(word.substr(0, typed_.size()), typed_);
}

void CompletionList::offer(std::string_view word, Role role, std::string detail, std::string help) {
  result_.isAlreadyWhole |= word == whole_;
  if (word.empty() || !fits(word) || result_.choices.size() == Completions::kMost) return;
  const auto isSame = [&](const Completion& other) { return other.word == word && other.role == role; };
  if (std::none_of(result_.choices.begin(), result_.choices.end(), isSame))
    result_.choices.push_back({std::string(word), role, std::move(detail), std::move(help)});
}

void CompletionList::offerAll(std::span<const std::string_view> words, Role role) {
  for (const std::string_view word : words) offer(word, role);
}

void CompletionList::offerFunctions(std::string_view mark) {
  for (const FileId file : compiled().sources().ids()) {
    for (const Outline::Function& function : compiled().outline(file).functions) {
      const std::string name = std::string(mark) + function.name;
      if (!function.name.empty() && fits(name)) offer(name, Role::Function, function.signature);
    }
  }
}

void CompletionList::offerLabels(const Outline::Function& function, std::string_view mark) {
  for (const Outline::Label& label : function.labels) {
    const std::string name = std::string(mark) + label.name;
    if (fits(name)) offer(name, Role::Label, fmt::format("line {}", label.line));
  }
}

void CompletionList::offerLibraryFunctions() { offerLibrary(true); }
void CompletionList::offerLibraryData() { offerLibrary(false); }

void CompletionList::offerLibrary(bool isFunction) {
  for (const LibrarySymbol& symbol : librarySymbols()) {
    if (typed_.empty() || symbol.isFunction != isFunction || symbol.header.empty() || !fits(symbol.name)) continue;
    offer(symbol.name, isFunction ? Role::Function : Role::Variable, symbol.declaration, std::string(symbol.summary));
  }
}

std::optional<TextRange> wordToComplete(const Document& document, size_t caret, std::string_view more) {
  const TextBuffer& buffer = document.editor().buffer();
  const TextRange line = buffer.lineRange(buffer.lineAt(caret));
  const auto isDigitAt = [&](size_t offset) { return buffer.text()[offset] >= '0' && buffer.text()[offset] <= '9'; };
  const auto isInWord = [&](size_t offset) {
    const char byte = asciiLower(buffer.text()[offset]);
    return (byte >= 'a' && byte <= 'z') || isDigitAt(offset) || more.find(byte) != std::string_view::npos;
  };
  TextRange word{caret, caret};
  while (word.begin > line.begin && isInWord(word.begin - 1)) --word.begin;
  while (word.begin < caret && word.end < line.end && isInWord(word.end)) ++word.end;
  const bool isNumber = !word.empty() && isDigitAt(word.begin);
  if (isNumber || endsInProse(buffer.slice({line.begin, caret}), document.language())) return std::nullopt;
  return word;
}

}  // namespace spillway::web
