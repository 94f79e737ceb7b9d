#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/diagnostic.h"

namespace spillway::sir {

enum class TokenKind : uint32_t {
  Name,    // keywords too: none is reserved
  Number,  // anything that starts like one, inf, nan and 'c'; its type decides whether it is valid
  String,  // with its quotes
  Symbol,  // ( ) [ ] { } , : = @ -> == != < <= > >=
  Comment,
  LineEnd,
  End,
  UnclosedString,
  Stray,  // a character that has no use outside strings and comments
};

// It is returned in two registers. With each member filling its own, it need not be pieced together in memory.
struct Token {
  Span span;
  TokenKind kind = TokenKind::End;
};

/// Cuts any bytes at all into tokens. No token spans lines, so an editor can colour one line by itself.
class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();

 private:
  Token nextOfAnyKind();
  TokenKind scan();
  TokenKind scanName();
  TokenKind scanNumber();
  TokenKind scanString();
  TokenKind scanCharacter();
  TokenKind scanComment();
  TokenKind scanMinus();
  void skipSpaces();
  void skipNameCharacters();
  bool take(char expected);
  char peek(size_t ahead = 0) const { return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0'; }

  std::string_view text_;
  uint32_t offset_ = 0;
};

}  // namespace spillway::sir
