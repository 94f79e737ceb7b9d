#include "core/source/lexer.h"

#include <array>

#include "core/base/utf8.h"
#include "core/source/characters.h"

namespace spillway::source {
namespace {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isAscii(char c) { return static_cast<uint8_t>(c) < 0x80; }
constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

constexpr std::array<bool, 256> kIsNameCharacter = [] {
  std::array<bool, 256> table{};
  for (size_t code = 0; code < 0x80; ++code) {
    const char c = asciiLower(static_cast<char>(code));
    table[code] = (c >= 'a' && c <= 'z') || isDigit(c) || c == '_' || c == '.';
  }
  return table;
}();

bool namesAFloat(std::string_view word) { return word == "inf" || word == "nan"; }

}  // namespace

Token Lexer::next() {
  skipSpaces();
  const uint32_t start = offset_;
  const TokenKind kind = offset_ < text_.size() ? scan() : TokenKind::End;
  return {kind, {start, offset_ - start}};
}

TokenKind Lexer::scan() {
  const char first = peek();
  if (isDigit(first)) return scanNumber();
  if (kIsNameCharacter[static_cast<uint8_t>(first)] || !isAscii(first)) return scanName();
  ++offset_;
  switch (first) {
    case '\r':
      take('\n');
      return TokenKind::LineEnd;
    case '\n':
      return TokenKind::LineEnd;
    case '"':
      return scanString();
    case '-':
      return scanMinus();
    case ';':
    case '#':
      return scanComment();
    case '/':
      return take('/') ? scanComment() : TokenKind::Stray;
    case '!':
      return take('=') ? TokenKind::Symbol : TokenKind::Stray;
    case '=':
    case '<':
    case '>':
      take('=');
      return TokenKind::Symbol;
    default:
      return std::string_view(",():[]{}@").find(first) == std::string_view::npos ? TokenKind::Stray : TokenKind::Symbol;
  }
}

TokenKind Lexer::scanName() {
  const uint32_t start = offset_;
  skipNameCharacters();
  if (offset_ > start) return namesAFloat(text_.substr(start, offset_ - start)) ? TokenKind::Number : TokenKind::Name;
  offset_ += firstCharacter(text_.substr(offset_)).length;
  return TokenKind::Stray;
}

TokenKind Lexer::scanNumber() {
  const char exponentLetter = asciiLower(peek(1)) == 'x' ? 'p' : 'e';
  skipNameCharacters();
  if (asciiLower(text_[offset_ - 1]) == exponentLetter && (take('+') || take('-'))) skipNameCharacters();
  return TokenKind::Number;
}

TokenKind Lexer::scanMinus() {
  if (take('>')) return TokenKind::Symbol;
  if (isDigit(peek()) || peek() == '.' || equalsIgnoringCase(text_.substr(offset_, 3), "inf") ||
      text_.substr(offset_, 3) == "nan")
    return scanNumber();
  return TokenKind::Stray;
}

TokenKind Lexer::scanString() {
  bool escaped = false;
  while (offset_ < text_.size() && !isLineEnd(peek())) {
    const char character = text_[offset_++];
    if (character == '"' && !escaped) return TokenKind::String;
    escaped = character == '\\' && !escaped;
  }
  return TokenKind::UnclosedString;
}

TokenKind Lexer::scanComment() {
  while (offset_ < text_.size() && !isLineEnd(peek())) ++offset_;
  return TokenKind::Comment;
}

void Lexer::skipSpaces() {
  while (true) {
    while (peek() == ' ' || peek() == '\t' || peek() == '\f') ++offset_;
    if (isAscii(peek())) return;
    const Character character = firstCharacter(text_.substr(offset_));
    if (!isUnicodeSpace(character.code)) return;
    offset_ += character.length;
  }
}

void Lexer::skipNameCharacters() {
  while (true) {
    while (kIsNameCharacter[static_cast<uint8_t>(peek())]) ++offset_;
    if (isAscii(peek())) return;
    const Character character = firstCharacter(text_.substr(offset_));
    if (!isUnicodeLetter(character.code)) return;
    offset_ += character.length;
  }
}

bool Lexer::take(char expected) {
  if (peek() != expected) return false;
  ++offset_;
  return true;
}

}  // namespace spillway::source
