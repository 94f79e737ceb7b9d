#include "core/front/sir/reader.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/characters.h"
#include "core/front/sir/synonyms.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

constexpr bool opensOrEndsList(char c) { return c == '(' || c == ')' || c == '[' || c == ']' || c == '}'; }

}  // namespace

Reader::Reader(std::string_view text, Classes& classes, Shapes& shapes, Diagnostics& diagnostics)
    : text_(text),
      classes_(classes),
      shapes_(shapes),
      diagnostics_(diagnostics),
      lexer_(text),
      token_(nextToken()),
      following_(nextToken()) {}

inline Token Reader::nextToken() {
  const Token token = lexer_.next();
  return token.kind == TokenKind::Comment ? lexer_.next() : token;
}

bool Reader::atWord(std::string_view keyword) const {
  return at(TokenKind::Name) && equalsIgnoringCase(text(), keyword);
}

Span Reader::take() {
  if (at(TokenKind::LineEnd)) line_ = {line_.number + 1, token_.span.end()};
  if (at(TokenKind::Symbol) && opensOrEndsList(text()[0])) lastBracket_ = text()[0];
  lastTaken_ = token_.span;
  token_ = following_;
  following_ = nextToken();
  return lastTaken_;
}

bool Reader::acceptWord(std::string_view keyword) {
  if (!atWord(keyword)) return false;
  take();
  return true;
}

void Reader::skipLine() {
  while (!atLineEnd()) take();
}

void Reader::skipLineEnds() {
  while (at(TokenKind::LineEnd)) take();
}

bool Reader::acceptEllipsis() { return !followedBy(":") && acceptWord("..."); }

std::optional<ShapeId> Reader::acceptStruct() {
  const ShapeId id = shapes_.structNamed(text());
  if (id == kNo<ShapeId>) return std::nullopt;
  take();
  return id;
}

bool Reader::nextLineStartsWith(std::string_view symbol) const {
  const auto isWritten = [](const Token& token) {
    return token.kind != TokenKind::LineEnd && token.kind != TokenKind::Comment;
  };
  return isSymbol(lookAhead(isWritten), symbol);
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

void Reader::findClasses() {
  classIds_.emplace();
  // Another reader of the text may have found them already.
  for (const ClassId id : classes_.ids()) classIds_->emplace(classes_[id].name, id);
  Lexer lexer(text_);
  bool atItemStart = true;
  bool followsKeyword = false;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    const std::string_view word = textOf(token.span);
    const bool declares = followsKeyword && token.kind == TokenKind::Name && classes_.size() < limits::kClasses;
    if (declares && classIds_->try_emplace(word, idAt<ClassId>(classes_.size())).second)
      classes_.add({word, token.span});
    followsKeyword = atItemStart && equalsIgnoringCase(word, "class");
    atItemStart = token.kind == TokenKind::LineEnd || word == "}";
  }
}

std::optional<ClassId> Reader::classNamed(std::string_view name) {
  if (!classIds_) findClasses();
  const auto found = classIds_->find(name);
  return found == classIds_->end() ? std::nullopt : std::optional(found->second);
}

bool Reader::missing(std::string_view symbol, std::string_view where) {
  return unexpected(fmt::format("'{}' {}", symbol, where));
}

std::optional<Span> Reader::expectName(std::string_view what) {
  const bool isReserved = text() == kNull || (at(TokenKind::Number) && asciiLower(text().front()) >= 'a');
  if (at(TokenKind::Name) && !isReserved) return take();
  unexpected(what, isReserved ? "null, nan and inf are reserved" : "");
  return std::nullopt;
}

std::optional<Type> Reader::expectNamedType() {
  if (!at(TokenKind::Name)) {
    const bool meansArray = at("[") || text() == "&" || text() == "*";
    if (meansArray) {
      fail(token_.span, "expected a type, but found " + inQuotes(text()),
           text() == "*" ? "a pointer's is ptr" : "an array's is written like i32[]");
    } else {
      unexpected("a type, such as i32 or f64");
    }
    return std::nullopt;
  }
  if (const std::optional<size_t> index = findWord(text(), kNamesOfTypesThat<isNumeric>))
    return kTypesThat<isNumeric>[*index];
  if (const std::optional<ClassId> id = classNamed(text())) return typeOf(*id);
  if (atWord(spillway::nameOf(Type::Ptr))) return Type::Ptr;
  if (shapes_.structNamed(text()) != kNo<ShapeId>) {
    fail(token_.span, inQuotes(text()) + " is a struct, which only a slot or data can hold",
         "a variable can have its address, as a 'ptr'");
    return std::nullopt;
  }

  Suggestion suggestion(text());
  for (const Class& declared : classes_) suggestion.consider(declared.name);
  for (const ShapeId id : shapes_.named()) suggestion.consider(shapes_[id].name);
  std::string hint = suggestion.hint();
  if (hint.empty()) hint = hintForForeignType(text());
  std::span<const std::string_view> likely = kNamesOfTypesThat<isScalar>;
  if (text().find_first_of("xX") != std::string_view::npos) likely = kNamesOfTypesThat<isNumeric>;
  fail(token_.span, "no type is called " + inQuotes(text()), hint.empty() ? hintAmong(text(), likely) : hint);
  return std::nullopt;
}

std::optional<Type> Reader::expectType() {
  std::optional<Type> type = expectNamedType();
  if (!type) return std::nullopt;
  take();
  while (at("[") && followedBy("]")) {
    type = arrayType(*type, token_.span);
    if (!type) return std::nullopt;
    take();
    take();
  }
  if (text() != "*") return type;
  fail(token_.span, "a pointer's type is written 'ptr', whatever it points at");
  return std::nullopt;
}

std::optional<PassedType> Reader::expectPassedType() {
  if (const std::optional<ShapeId> id = acceptStruct()) return PassedType{Type::Ptr, shapes_[*id].aggregate};
  const std::optional<Type> type = expectType();
  return type ? std::optional(PassedType{*type}) : std::nullopt;
}

std::optional<Type> Reader::arrayType(Type element, Span bracket) {
  if (!isScalarOrPointer(element) && !isReference(element)) {
    fail(bracket, "an array's elements are scalars or references", "vectors are loaded from an array of their lanes");
  } else if (dimensionsOf(element) == limits::kArrayDepth) {
    fail(bracket, fmt::format("arrays may be nested at most {} deep", limits::kArrayDepth));
  } else {
    return arrayOf(element);
  }
  return std::nullopt;
}

std::optional<std::string> Reader::expectString(std::string_view what) {
  if (!at(TokenKind::String)) {
    unexpected(fmt::format("{} in double quotes", what));
    return std::nullopt;
  }
  const Span span = take();
  std::string value;
  for (uint32_t offset = span.offset + 1; offset + 1 < span.end();) {
    const std::optional<WrittenByte> byte = firstWrittenByte(text_.substr(offset, span.end() - 1 - offset));
    if (!byte) {
      const Span wrong = {offset, 1 + firstCharacter(text_.substr(offset + 1)).length};
      fail(wrong, "unknown escape " + inQuotes(textOf(wrong)),
           textOf(wrong) == "\\0" ? R"(there is no octal; write \x1b or \x00)" : kKnownEscapes);
      return std::nullopt;
    }
    value += byte->value;
    offset += byte->length;
  }
  return value;
}

bool Reader::fail(Span span, std::string message, std::string_view hint) {
  ++errorCount_;
  if (!isHolding_) {
    diagnostics_.error(span, std::move(message), hint);
  } else if (!held_) {
    held_ = {span, std::move(message), std::string(hint)};
  }
  return false;
}

void Reader::release(const std::optional<Mistake>& better) {
  isHolding_ = false;
  if (!held_) return;
  (better ? *better : *held_).reportTo(diagnostics_);
  held_.reset();
}

bool Reader::unexpected(std::string_view expected, std::string_view hint) {
  if (at(TokenKind::Stray)) return fail(token_.span, describeStray(text()));
  if (at(TokenKind::UnclosedString)) return fail(token_.span, "this string has no closing quote on its line");
  // The caret goes just after the last token, and not after a comment that may follow it.
  if (atLineEnd()) return fail({lastTaken_.end(), 0}, fmt::format("expected {}, but the line ends", expected), hint);
  return fail(token_.span, fmt::format("expected {}, but found {}", expected, inQuotes(text())), hint);
}

}  // namespace spillway::sir
