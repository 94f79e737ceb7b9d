#include "core/front/sir/lexer.h"

#include <array>

#include "core/base/utf8.h"
#include "core/front/sir/characters.h"

namespace spillway::sir {
namespace {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isAscii(char c) { return static_cast<uint8_t>(c) < 0x80; }
constexpr bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

using ByteSet = std::array<bool, 256>;

constexpr ByteSet setOf(std::string_view bytes) {
  ByteSet set{};
  for (const char byte : bytes) set[static_cast<uint8_t>(byte)] = true;
  return set;
}

constexpr bool isIn(const ByteSet& set, char c) { return set[static_cast<uint8_t>(c)]; }

constexpr ByteSet kSpaces = setOf(" \t\f");
constexpr ByteSet kLoneSymbols = setOf(",():[]{}@");
constexpr ByteSet kNameCharacters = setOf("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.");

/// The end of a run of characters: ASCII ones that are in a set, and others for which `isMember` holds.
[[gnu::noinline]] uint32_t endOfMixedRun(std::string_view text, uint32_t offset, const ByteSet& set,
                                         bool (*isMember)(char32_t)) {
  while (offset < text.size()) {
    const Character character = firstCharacter(text.substr(offset));
    if (!(isAscii(text[offset]) ? isIn(set, text[offset]) : isMember(character.code))) break;
    offset += character.length;
  }
  return offset;
}

/// The same, but quick while the run is ASCII, as nearly all are.
inline uint32_t endOfRun(std::string_view text, uint32_t offset, const ByteSet& set, bool (*isMember)(char32_t)) {
  for (; offset < text.size(); ++offset) {
    if (!isIn(set, text[offset])) return isAscii(text[offset]) ? offset : endOfMixedRun(text, offset, set, isMember);
  }
  return offset;
}

// Every name is asked, and its last letter spares nearly all of them a call to compare.
bool namesAFloat(std::string_view word) {
  return (word.ends_with('f') && word == "inf") || (word.ends_with('n') && word == "nan");
}

}  // namespace

// Most tokens are a name or one byte of punctuation, after plain spaces. Those take no call.
Token Lexer::next() {
  const size_t size = text_.size();
  uint32_t start = offset_;
  while (start < size && text_[start] == ' ') ++start;
  uint32_t end = start;
  while (end < size && isIn(kNameCharacters, text_[end])) ++end;
  if (end < size && end > start && isAscii(text_[end]) && !isDigit(text_[start])) {
    offset_ = end;
    return {{start, end - start}, namesAFloat({&text_[start], end - start}) ? TokenKind::Number : TokenKind::Name};
  }
  if (start < size && (text_[start] == '\n' || isIn(kLoneSymbols, text_[start]))) {
    offset_ = start + 1;
    return {{start, 1}, text_[start] == '\n' ? TokenKind::LineEnd : TokenKind::Symbol};
  }
  return nextOfAnyKind();
}

[[gnu::noinline]] Token Lexer::nextOfAnyKind() {
  skipSpaces();
  const uint32_t start = offset_;
  const TokenKind kind = offset_ < text_.size() ? scan() : TokenKind::End;
  return {{start, offset_ - start}, kind};
}

inline TokenKind Lexer::scan() {
  const char first = peek();
  if (isDigit(first)) return scanNumber();
  if (isIn(kNameCharacters, first) || !isAscii(first)) return scanName();
  ++offset_;
  switch (first) {
    case '\r':
      take('\n');
      return TokenKind::LineEnd;
    case '\n':
      return TokenKind::LineEnd;
    case '"':
      return scanString();
    case '\'':
      return scanCharacter();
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
      return isIn(kLoneSymbols, first) ? TokenKind::Symbol : TokenKind::Stray;
  }
}

inline TokenKind Lexer::scanName() {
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

// Anything longer is a string in the wrong quotes.
TokenKind Lexer::scanCharacter() {
  if (offset_ == text_.size() || isLineEnd(peek()) || peek() == '\'') return TokenKind::Stray;
  uint32_t length = firstCharacter(text_.substr(offset_)).length;
  if (peek() == '\\') length = peek(1) == 'x' ? 4 : 2;
  const bool isOnOneLine = text_.substr(offset_, length).find_first_of("\r\n") == std::string_view::npos;
  if (peek(length) != '\'' || !isOnOneLine) return TokenKind::Stray;
  offset_ += length + 1;
  return TokenKind::Number;
}

TokenKind Lexer::scanComment() {
  while (offset_ < text_.size() && !isLineEnd(peek())) ++offset_;
  return TokenKind::Comment;
}

inline void Lexer::skipSpaces() { offset_ = endOfRun(text_, offset_, kSpaces, isUnicodeSpace); }

inline void Lexer::skipNameCharacters() { offset_ = endOfRun(text_, offset_, kNameCharacters, isUnicodeLetter); }

bool Lexer::take(char expected) {
  if (peek() != expected) return false;
  ++offset_;
  return true;
}

}  // namespace spillway::sir
