#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/diagnostic.h"

namespace spillway::bril {

enum class TokenKind : uint8_t {
  Name,
  Function,
  Label,
  Number,
  Character,
  Symbol,
  Comment,
  Foreign,  // a word that is not all ASCII
  Invalid,
  End
};

struct Token {
  TokenKind kind = TokenKind::End;
  Span span;  // of a function or a label, with its @ or its dot
  std::string_view text;
  bool startsLine = false;

  bool is(char symbol) const { return kind == TokenKind::Symbol && text[0] == symbol; }
};

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool startsName(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '%'; }
constexpr bool continuesName(char c) { return startsName(c) || isDigit(c) || c == '.'; }

/// No token goes past the end of its line, so a line can be read alone.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();
  Token nextBesideComments();

 private:
  char at(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  TokenKind scan();
  TokenKind scanName(TokenKind kind);
  TokenKind scanNumber();
  TokenKind scanCharacter();
  bool atNumber() const;
  bool atForeignLetter() const;
  void skipSpaces();
  void skipToEndOfLine();

  std::string_view text_;
  size_t offset_ = 0;
};

}  // namespace spillway::bril
