#include "core/front/sir/colouring.h"

#include <array>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/function_parser.h"
#include "core/front/sir/lexer.h"
#include "core/ir/literal.h"
#include "core/ir/op.h"

namespace spillway::sir {
namespace {

constexpr std::array<std::string_view, 10> kClauseWords = {"traps", "prints", "with",     "contains", "lacks",
                                                           "bytes", "xfail",  "noinline", "inline",   "catch"};

Role roleOf(TokenKind kind) {
  switch (kind) {
    case TokenKind::Name:
      return Role::Variable;
    case TokenKind::Number:
      return Role::Number;
    case TokenKind::String:
      return Role::String;
    case TokenKind::Symbol:
      return Role::Symbol;
    case TokenKind::Comment:
      return Role::Comment;
    default:
      return Role::Invalid;
  }
}

class Colourer {
 public:
  explicit Colourer(std::string_view line) : line_(line) {
    Lexer lexer(line);
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
      if (token.kind != TokenKind::LineEnd) tokens_.push_back({roleOf(token.kind), token.span});
    }
  }

  std::vector<ColouredToken> run() {
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (textAt(i) == "(" || textAt(i) == ")") inParentheses_ = textAt(i) == "(";
      if (tokens_[i].role == Role::Variable) tokens_[i].role = i == 0 ? roleOfFirstName() : roleOfName(i);
    }
    return std::move(tokens_);
  }

 private:
  /// Empty past the end of the code.
  std::string_view textAt(size_t i) const {
    return i < tokens_.size() && tokens_[i].role != Role::Comment ? tokens_[i].span.of(line_) : std::string_view();
  }

  Role roleOfFirstName() {
    if (textAt(1) == "(" || (textAt(1) == ":" && textAt(2).empty())) return Role::Label;
    if (textAt(1) == "=" || textAt(1) == ":") return Role::Variable;
    isItem_ = findWord(textAt(0), kItemKeywords).has_value();
    return isItem_ ? Role::Keyword : roleOfOperation(0);
  }

  Role roleOfOperation(size_t i) {
    op_ = opNamed(textAt(i));
    opPlace_ = i;
    return op_ ? Role::Operation : Role::Variable;
  }

  Role roleOfName(size_t i) {
    const std::string_view before = textAt(i - 1);
    const bool followsOperation = i == opPlace_ + 1;
    if (before == ":" || before == "->" || (followsOperation && (op_ == Op::Slot || op_ == Op::New))) return Role::Type;
    if (textAt(i) == kNull) return Role::Number;
    if (inParentheses_) return Role::Variable;
    if (isItem_) return roleInItem(i);
    if (before == "=") return textAt(i + 1).empty() ? Role::Variable : roleOfOperation(i);
    if (op_ == Op::Call && equalsIgnoringCase(before, "catch") && i > opPlace_ + 2) return Role::Label;
    if (op_ == Op::Call) return followsOperation ? Role::Function : Role::Keyword;
    const bool isTarget =
        op_ == Op::Jump || ((op_ == Op::Br || op_ == Op::Switch || op_ == Op::Guard) && !followsOperation);
    return isTarget ? Role::Label : Role::Variable;
  }

  Role roleInItem(size_t i) const {
    const bool comesFirst = i == 1 || (i == 2 && tokens_[1].role == Role::String);
    if (comesFirst && equalsIgnoringCase(textAt(0), "class")) return Role::Type;
    if (comesFirst && textAt(i + 1) != "=") return Role::Function;
    return findWord(textAt(i), kClauseWords) ? Role::Keyword : Role::Variable;
  }

  std::string_view line_;
  std::vector<ColouredToken> tokens_;
  std::optional<Op> op_;
  size_t opPlace_ = 0;
  bool isItem_ = false;
  bool inParentheses_ = false;
};

}  // namespace

std::vector<ColouredToken> colourLine(std::string_view line) { return Colourer(line).run(); }

}  // namespace spillway::sir
