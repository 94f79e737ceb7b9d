#include "core/front/assembly/statement.h"

#include <fmt/format.h>

namespace spillway::assembly {
namespace {

Mistake mistakeInToken(const Token& token) {
  const std::string_view text = token.text;
  if (text.starts_with("/*")) return {{token.span.offset, 2}, "this comment has no end", "close it with */"};
  if (text.starts_with('"') || text.starts_with('\'') || text.starts_with('`'))
    return {token.span, "this string does not end on its line", fmt::format("close it with {}", text.front())};
  Mistake mistake{token.span, inQuotes(text) + " has no meaning here"};
  if (isOneOf(text, "“ ” ‘ ’")) mistake.hint = "write a straight quote";
  if (isOneOf(text, "– — −")) mistake.hint = "write a plain minus, '-'";
  if (text == "#") mistake.hint = "NASM's comments start with ';'";
  return mistake;
}

}  // namespace

bool Statement::readFrom(Lexer& lexer) {
  tokens_.clear();
  comment_.reset();
  mistake_.reset();
  failed_ = false;
  next_ = 0;
  Token token = lexer.next();
  if (token.is == Token::Is::End) return false;
  for (; token.is != Token::Is::Break && token.is != Token::Is::End; token = lexer.next()) {
    if (token.is != Token::Is::Comment) {
      tokens_.push_back(token);
    } else if (!token.text.starts_with("/*")) {
      comment_ = token;
    }
  }
  sharesLine_ = endsInSemicolon_;
  endsInSemicolon_ = token.text == ";";
  end_.span = {tokens_.empty() ? token.span.offset : tokens_.back().span.end(), 0};
  return true;
}

Token Statement::take() { return atEnd() ? end_ : tokens_[next_++]; }

bool Statement::takeSign(std::string_view sign) {
  if (!peek().isSign(sign)) return false;
  ++next_;
  return true;
}

bool Statement::takeWord(std::string_view word) {
  if (!peek().isWord(word)) return false;
  ++next_;
  return true;
}

Span Statement::since(Span first) const {
  return next_ > 0 && tokens_[next_ - 1].span.end() > first.offset ? first.through(tokens_[next_ - 1].span) : first;
}

void Statement::expectSign(std::string_view sign) {
  if (!takeSign(sign)) failExpecting(inQuotes(sign));
}

Token Statement::expect(Token::Is kind, std::string_view what) {
  if (peek().is != kind) failExpecting(what);
  return take();
}

void Statement::expectEnd() {
  if (!atEnd()) failExpecting("the end of the line");
}

void Statement::failExpecting(std::string_view what, std::string_view hint) {
  const Token& found = peek();
  if (found.is == Token::Is::Invalid) return fail(mistakeInToken(found));
  if (atEnd()) {
    const Token& last = tokens_.empty() ? end_ : tokens_.back();
    return fail({last.span, fmt::format("expected {} after {}", what, inQuotes(last.text)), std::string(hint)});
  }
  fail({found.span, fmt::format("expected {}, but found {}", what, inQuotes(found.text)), std::string(hint)});
}

void Statement::fail(Mistake mistake) {
  if (!failed_) mistake_ = std::move(mistake);
  failQuietly();
}

void Statement::failQuietly() {
  failed_ = true;
  skipRest();
}

}  // namespace spillway::assembly
