#include "core/front/bril/lexer.h"

#include <algorithm>

#include "core/base/utf8.h"

namespace spillway::bril {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\f";
constexpr std::string_view kNoBreakSpace = "\u00a0";  // as in what is copied from a web page
constexpr std::string_view kLineEnds = "\r\n";
constexpr std::string_view kSymbols = "(){}<>:;,=";

}  // namespace

Token Lexer::next() {
  const size_t before = offset_;
  skipSpaces();
  const size_t start = offset_;
  const std::string_view gap = text_.substr(before, start - before);
  const TokenKind kind = start == text_.size() ? TokenKind::End : scan();
  return {kind,
          {static_cast<uint32_t>(start), static_cast<uint32_t>(offset_ - start)},
          text_.substr(start, offset_ - start),
          before == 0 || gap.find_first_of(kLineEnds) != std::string_view::npos};
}

Token Lexer::nextBesideComments() {
  Token token = next();
  while (token.kind == TokenKind::Comment) token = next();
  return token;
}

void Lexer::skipSpaces() {
  for (;; offset_ += kNoBreakSpace.size()) {
    offset_ = std::min(text_.find_first_not_of(kSpaces, offset_), text_.size());
    if (!text_.substr(offset_).starts_with(kNoBreakSpace)) return;
  }
}

bool Lexer::atForeignLetter() const {
  return static_cast<uint8_t>(at(offset_)) >= 0x80 && !text_.substr(offset_).starts_with(kNoBreakSpace);
}

TokenKind Lexer::scan() {
  const char first = text_[offset_];
  if (startsName(first)) return scanName(TokenKind::Name);
  if (atForeignLetter()) return scanName(TokenKind::Foreign);
  if (first == '@' && startsName(at(offset_ + 1))) return scanName(TokenKind::Function);
  if (first == '.' && startsName(at(offset_ + 1))) return scanName(TokenKind::Label);
  if (atNumber()) return scanNumber();
  if (first == '\'') return scanCharacter();
  if (first == '#') {
    skipToEndOfLine();
    return TokenKind::Comment;
  }
  ++offset_;
  return kSymbols.find(first) != std::string_view::npos ? TokenKind::Symbol : TokenKind::Invalid;
}

TokenKind Lexer::scanName(TokenKind kind) {
  for (++offset_; continuesName(at(offset_)) || atForeignLetter(); ++offset_) {
    if (atForeignLetter()) kind = TokenKind::Foreign;
  }
  return kind;
}

bool Lexer::atNumber() const {
  size_t digit = offset_;
  if (at(digit) == '+' || at(digit) == '-') ++digit;
  if (at(digit) == '.') ++digit;
  return isDigit(at(digit));
}

// It takes whatever clings to the digits, so that `0x10` is one wrong number.
TokenKind Lexer::scanNumber() {
  const auto isSignOfExponent = [&] {
    return (at(offset_) == '+' || at(offset_) == '-') && asciiLower(text_[offset_ - 1]) == 'e';
  };
  ++offset_;
  while (continuesName(at(offset_)) || isSignOfExponent()) ++offset_;
  return TokenKind::Number;
}

// A quote and a backslash both stand for themselves: ''' and '\'.
TokenKind Lexer::scanCharacter() {
  const size_t inside = offset_ + 1;
  const bool isEscape = at(inside) == '\\' && at(inside + 1) != '\0' && at(inside + 2) == '\'';
  size_t close = inside + (isEscape ? 2 : 1);
  while (close < text_.size() && text_[close] != '\'' && kLineEnds.find(text_[close]) == std::string_view::npos)
    ++close;
  const bool isClosed =
      at(close) == '\'' && text_.substr(0, close).find_first_of(kLineEnds, inside) == std::string_view::npos;
  offset_ = isClosed ? close + 1 : inside;
  return isClosed ? TokenKind::Character : TokenKind::Invalid;
}

void Lexer::skipToEndOfLine() { offset_ = std::min(text_.find_first_of(kLineEnds, offset_), text_.size()); }

}  // namespace spillway::bril
