#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "core/base/diagnostic.h"
#include "core/front/assembly/dialect.h"

namespace spillway::assembly {

struct Token {
  enum class Is : uint8_t {
    End,
    Break,  // the end of a line, or GNU's `;`
    Comment,
    Name,
    Marked,     // `%` and a name: a register of AT&T's, or a directive of NASM's preprocessor
    Number,     // whatever starts with a digit, so also `1f` and `2.5e-3`
    String,     // with its quotes
    Character,  // GNU's `'a` or `'a'`
    Sign,
    Invalid,
  };

  Is is = Is::End;
  std::string_view text;
  Span span;  // of the name, if the text is what a `%define` put in its place

  bool isSign(std::string_view sign) const { return is == Is::Sign && text == sign; }
  /// In any case.
  bool isWord(std::string_view word) const;
};

/// Labels as Compiler Explorer shows those of C++, such as `Stack<int>::push(int)`. No other rule makes a token of one.
using DemangledNames = std::set<std::string_view, std::less<>>;

class Lexer {
 public:
  Lexer(std::string_view text, Dialect dialect, const DemangledNames* demangled = nullptr)
      : text_(text), dialect_(dialect), demangled_(demangled) {}

  Token next();

  uint32_t offset() const { return offset_; }
  /// Goes back to where a statement starts.
  void seek(uint32_t offset);

 private:
  struct Extent {
    Token::Is is;
    size_t length;
  };

  void skipBlanks();
  Extent measure(std::string_view rest) const;
  size_t commentLength(std::string_view rest) const;
  size_t nameLength(std::string_view rest) const;
  size_t demangledLength(std::string_view rest) const;
  Extent quoted(std::string_view rest) const;

  std::string_view text_;
  Dialect dialect_;
  const DemangledNames* demangled_;
  uint32_t offset_ = 0;
  bool startsLine_ = true;
  bool expectsLoneName_ = false;
};

bool isDemangled(std::string_view name);

constexpr bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool isLetter(char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

std::string lowered(std::string_view word);

/// Whether a word, in any case, is among some that are parted by spaces.
bool isOneOf(std::string_view word, std::string_view list);

/// Takes the first of some words that are parted by spaces.
std::string_view takeListed(std::string_view& list);

}  // namespace spillway::assembly
