#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/mistake.h"
#include "core/front/sir/lexer.h"
#include "core/front/sir/syntax.h"
#include "core/meta/type.h"

namespace spillway::sir {

/// The tokens of a text without its comments, and the small pieces of grammar that every item uses.
///
/// A method that can fail reports the error and returns false or nothing. Its caller gives up on the line.
class Reader {
 public:
  Reader(std::string_view text, Classes& classes, Shapes& shapes, Diagnostics& diagnostics);

  const Token& token() const { return token_; }
  const Token& following() const { return following_; }
  std::string_view source() const { return text_; }
  std::string_view textOf(Span span) const { return {text_.data() + span.offset, span.length}; }
  std::string_view text() const { return textOf(token_.span); }
  LineStart line() const { return line_; }
  Span lastTaken() const { return lastTaken_; }

  bool at(TokenKind kind) const { return token_.kind == kind; }
  bool at(std::string_view symbol) const { return isSymbol(token_, symbol); }
  bool followedBy(std::string_view symbol) const { return isSymbol(following_, symbol); }
  bool atWord(std::string_view keyword) const;
  bool atLineEnd() const { return at(TokenKind::LineEnd) || at(TokenKind::End); }
  bool atStatementEnd() const { return atLineEnd() || at("}"); }

  /// Whether to read on: the text has more, and errors in it would still be shown.
  bool hasMore() const { return !at(TokenKind::End) && !diagnostics_.full(); }

  // These are for making sense of a mistake.
  bool isInBrackets() const { return lastBracket_ == '(' || lastBracket_ == '['; }
  bool lineEndsWith(std::string_view symbol) const;
  bool closingBraceComesNext() const;

  Span take();
  bool accept(std::string_view symbol) {
    if (!at(symbol)) return false;
    take();
    return true;
  }
  bool acceptWord(std::string_view keyword);
  void skipLine();
  void skipLineEnds();
  /// Takes `...`, unless it is the name of a parameter.
  bool acceptEllipsis();
  /// Takes the name of a struct.
  std::optional<ShapeId> acceptStruct();

  bool expect(std::string_view symbol, std::string_view where) { return accept(symbol) || missing(symbol, where); }
  std::optional<Span> expectName(std::string_view what);
  std::optional<Type> expectType();
  /// The same, or else a struct.
  std::optional<PassedType> expectPassedType();
  /// The type of arrays of `element`, if there can be any. If not, the error is at `bracket`.
  std::optional<Type> arrayType(Type element, Span bracket);
  std::optional<std::string> expectString(std::string_view what);

  /// A class may be named before it is declared, so the first question looks through the whole text.
  std::optional<ClassId> classNamed(std::string_view name);
  Shapes& shapes() const { return shapes_; }
  std::string nameOf(Type type) const { return program::nameOf(type, classes_); }

  /// Reads items separated by commas, up to and including `close`.
  template <class ReadItem>
  bool readList(std::string_view close, ReadItem readItem) {
    if (accept(close)) return true;
    do {
      if (!readItem()) return false;
    } while (accept(","));
    return accept(close) || unexpected("',' or " + inQuotes(close));
  }

  /// The same for a list that may take several lines, and may end in a comma.
  template <class ReadItem>
  bool readLines(std::string_view close, ReadItem readItem) {
    for (skipLineEnds(); !accept(close); skipLineEnds()) {
      if (!readItem()) return false;
      if (accept(",")) continue;
      if (!nextLineStartsWith(close) && !at(close)) return unexpected("',' or " + inQuotes(close));
    }
    return true;
  }

  // These return false, for the caller to pass on.
  bool fail(Span span, std::string message, std::string_view hint = {});
  bool unexpected(std::string_view expected, std::string_view hint = {});

  /// Keeps the next error back until `release`, which reports it, or a better account of it.
  void hold() { isHolding_ = true; }
  void release(const std::optional<Mistake>& better);
  size_t errorCount() const { return errorCount_; }

 private:
  // A symbol has one character or two, for which a call of memcmp would cost more than all the rest.
  bool isSymbol(const Token& token, std::string_view symbol) const {
    return token.kind == TokenKind::Symbol && token.span.length == symbol.size() &&
           text_[token.span.offset] == symbol.front() && text_[token.span.end() - 1] == symbol.back();
  }
  bool missing(std::string_view symbol, std::string_view where);
  bool nextLineStartsWith(std::string_view symbol) const;
  Token nextToken();
  void findClasses();
  std::optional<Type> expectNamedType();

  /// The first token from the present one on for which `stops` holds, or else the end.
  template <class Stops>
  Token lookAhead(Stops stops) const {
    if (stops(token_)) return token_;
    Lexer ahead = lexer_;
    Token token = following_;
    while (token.kind != TokenKind::End && !stops(token)) token = ahead.next();
    return token;
  }

  std::string_view text_;
  Classes& classes_;
  Shapes& shapes_;
  std::optional<std::unordered_map<std::string_view, ClassId>> classIds_;
  Diagnostics& diagnostics_;
  Lexer lexer_;
  Token token_;
  Token following_;
  Span lastTaken_;
  LineStart line_;
  char lastBracket_ = '}';
  bool isHolding_ = false;
  std::optional<Mistake> held_;
  size_t errorCount_ = 0;
};

}  // namespace spillway::sir
