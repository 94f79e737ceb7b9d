#include "core/source/reader.h"

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/source/characters.h"

namespace spillway::source {

Reader::Reader(std::string_view text, Diagnostics& diagnostics)
    : text_(text), diagnostics_(diagnostics), lexer_(text), token_(nextToken()), following_(nextToken()) {}

Token Reader::nextToken() {
  const Token token = lexer_.next();
  return token.kind == TokenKind::Comment ? lexer_.next() : token;
}

bool Reader::atWord(std::string_view keyword) const {
  return at(TokenKind::Name) && equalsIgnoringCase(text(), keyword);
}

Span Reader::take() {
  if (at(TokenKind::LineEnd)) ++line_;
  if (at("(") || at("[")) isInBrackets_ = true;
  if (at(")") || at("]") || at("}")) isInBrackets_ = false;
  lastTaken_ = token_.span;
  token_ = following_;
  following_ = nextToken();
  return lastTaken_;
}

bool Reader::accept(std::string_view symbol) {
  if (!at(symbol)) return false;
  take();
  return true;
}

bool Reader::acceptWord(std::string_view keyword) {
  if (!atWord(keyword)) return false;
  take();
  return true;
}

void Reader::skipLine() {
  while (!atLineEnd()) take();
}

bool Reader::lineEndsWith(std::string_view symbol) const {
  Token last = token_;
  lookAhead([&](const Token& token) {
    if (token.kind != TokenKind::LineEnd && token.kind != TokenKind::Comment) last = token;
    return token.kind == TokenKind::LineEnd;
  });
  return isSymbol(last, symbol);
}

bool Reader::closingBraceComesNext() const {
  const Token brace = lookAhead([&](const Token& token) { return isSymbol(token, "{") || isSymbol(token, "}"); });
  return isSymbol(brace, "}");
}

bool Reader::declaresClass(std::string_view name) const {
  return text_.find(fmt::format("class {}", name)) != std::string_view::npos;
}

bool Reader::expect(std::string_view symbol, std::string_view where) {
  return accept(symbol) || unexpected(fmt::format("'{}' {}", symbol, where));
}

std::optional<Span> Reader::expectName(std::string_view what) {
  const bool isReserved = text() == "null" || (at(TokenKind::Number) && asciiLower(text().front()) >= 'a');
  if (at(TokenKind::Name) && !isReserved) return take();
  unexpected(what, isReserved ? "null, nan and inf are reserved" : "");
  return std::nullopt;
}

std::optional<Type> Reader::expectType() {
  const std::optional<size_t> index = findWord(text(), kTypeNames);
  if (!at(TokenKind::Name)) {
    unexpected("a type, such as i32 or f64");
  } else if (followedBy("[") && following_.span.end() < text_.size() && text_[following_.span.end()] == ']') {
    unsupported(token_.span.through({following_.span.end(), 1}), "heap arrays");
  } else if (!index && declaresClass(text())) {
    unsupported(token_.span, "heap objects");
  } else if (!index) {
    fail(token_.span, "no type is called " + inQuotes(text()),
         hintAmong(text(), std::span(kTypeNames).first(kScalarTypeCount)));
  } else if (!isScalar(static_cast<Type>(*index))) {
    unsupported(token_.span, "vectors and masks");
  } else {
    take();
    return static_cast<Type>(*index);
  }
  return std::nullopt;
}

std::optional<std::string> Reader::expectString(std::string_view what) {
  constexpr std::string_view kEscapes = "nt\"\\";
  constexpr std::string_view kEscaped = "\n\t\"\\";
  if (!at(TokenKind::String)) {
    unexpected(fmt::format("{} in double quotes", what));
    return std::nullopt;
  }
  const Span span = take();
  std::string value;
  for (uint32_t offset = span.offset + 1; offset + 1 < span.end(); ++offset) {
    if (text_[offset] != '\\') {
      value += text_[offset];
      continue;
    }
    const size_t escape = kEscapes.find(text_[++offset]);
    if (escape == std::string_view::npos) {
      const Span wrong = {offset - 1, 1 + firstCharacter(text_.substr(offset)).length};
      fail(wrong, "unknown escape " + inQuotes(textOf(wrong)), R"(expected \n, \t, \" or \\)");
      return std::nullopt;
    }
    value += kEscaped[escape];
  }
  return value;
}

bool Reader::fail(Span span, std::string message, std::string_view hint) {
  diagnostics_.error(span, std::move(message), hint);
  return false;
}

bool Reader::unexpected(std::string_view expected, std::string_view hint) {
  if (at(TokenKind::Stray)) return fail(token_.span, describeStray(text()));
  if (at(TokenKind::UnclosedString)) return fail(token_.span, "this string has no closing quote on its line");
  // The caret goes just after the last token, and not after a comment that may follow it.
  if (atLineEnd()) return fail({lastTaken_.end(), 0}, fmt::format("expected {}, but the line ends", expected), hint);
  return fail(token_.span, fmt::format("expected {}, but found {}", expected, inQuotes(text())), hint);
}

bool Reader::unsupported(Span span, std::string_view feature) {
  return fail(span, fmt::format("{} is not supported yet: it needs {}", inQuotes(textOf(span)), feature));
}

}  // namespace spillway::source
