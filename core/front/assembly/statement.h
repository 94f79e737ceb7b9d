#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/mistake.h"
#include "core/front/assembly/lexer.h"

namespace spillway::assembly {

/// The tokens of one statement, and how far they are read. It keeps only its first mistake and has no more tokens after
/// that, so a reader need not check each step, and one slip gets one message.
class Statement {
 public:
  /// Starts on the lexer's next statement, if there is one.
  bool readFrom(Lexer& lexer);

  std::vector<Token>& tokens() { return tokens_; }
  /// The comment that runs to the end of its line, if there is one.
  const std::optional<Token>& comment() const { return comment_; }
  /// Whether it stands after a `;`.
  bool sharesLine() const { return sharesLine_; }

  bool atEnd() const { return next_ >= tokens_.size(); }
  const Token& peek(size_t ahead = 0) const { return next_ + ahead < tokens_.size() ? tokens_[next_ + ahead] : end_; }
  Token take();
  bool takeSign(std::string_view sign);
  bool takeWord(std::string_view word);
  void skipRest() { next_ = tokens_.size(); }

  size_t position() const { return next_; }
  void rewindTo(size_t position) { next_ = position; }
  /// From there to the end of the last token taken.
  Span since(Span first) const;

  void expectSign(std::string_view sign);
  Token expect(Token::Is kind, std::string_view what);
  void expectEnd();
  /// Fails with "expected `what`", unless the next token has a fault of its own.
  void failExpecting(std::string_view what, std::string_view hint = {});

  void fail(Mistake mistake);
  /// For a mistake that is reported elsewhere.
  void failQuietly();
  bool failed() const { return failed_; }
  const std::optional<Mistake>& mistake() const { return mistake_; }

 private:
  std::vector<Token> tokens_;
  std::optional<Token> comment_;
  Token end_;
  size_t next_ = 0;
  bool sharesLine_ = false;
  bool endsInSemicolon_ = false;
  bool failed_ = false;
  std::optional<Mistake> mistake_;
};

}  // namespace spillway::assembly
