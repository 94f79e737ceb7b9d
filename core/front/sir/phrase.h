#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/front/sir/lexer.h"

/// A line that did not parse, read as C, Python or Rust would read it.
namespace spillway::sir {

/// A token, or the several that make one operator elsewhere, such as `+=`.
struct Word {
  std::string_view text;
  Span span;
  TokenKind kind = TokenKind::End;

  bool isName() const { return kind == TokenKind::Name; }
  bool isValue() const { return isName() || kind == TokenKind::Number || kind == TokenKind::String; }
  bool touches(const Word& next) const { return span.end() == next.span.offset; }
};

/// Some words of a line. It may be read past its end, where every word is empty.
class Phrase {
 public:
  Phrase(std::span<const Word> words) : words_(words) {}

  size_t size() const { return words_.size(); }
  Word operator[](size_t index) const { return index < size() ? words_[index] : Word(); }
  Phrase from(size_t index) const { return words_.subspan(std::min(index, size())); }
  Phrase before(size_t index) const { return words_.first(std::min(index, size())); }

  /// As it was typed.
  std::string_view text() const;

  /// The place of the first word for which `holds` does, or else the size.
  template <class Holds>
  size_t find(Holds holds) const {
    return std::find_if(words_.begin(), words_.end(), holds) - words_.begin();
  }

  /// Whether it has the words of `pattern`, in which `_` stands for any name, number or string.
  bool is(std::initializer_list<std::string_view> pattern) const;

 private:
  std::span<const Word> words_;
};

/// The words from `offset` to the line's comment, closing brace or end. None if there are more than anyone types.
std::vector<Word> wordsOfLine(std::string_view text, uint32_t offset);

/// "add" for `+`, and nothing for what is no operator between two values.
std::string_view operationOfOperator(std::string_view symbol);
/// "add" for `+=`.
std::string_view operationOfCompound(std::string_view symbol);

/// What follows `x =` in the instruction that computes an expression, if one is enough: `add a, b` for `a + b`.
std::optional<std::string> asInstruction(Phrase expression);

}  // namespace spillway::sir
