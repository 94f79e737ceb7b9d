#include "core/front/sir/colouring.h"

#include <array>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/claim_parser.h"
#include "core/front/sir/function_parser.h"
#include "core/front/sir/lexer.h"
#include "core/ir/literal.h"
#include "core/ir/op.h"

namespace spillway::sir {
namespace {

constexpr std::array<std::string_view, 6> kClauseWords = {"into", "align", "unset", "noinline", "inline", "catch"};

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
      if (textAt(i) == "(") open_.emplace_back();
      if (textAt(i) == ")" && open_.size() > 1) open_.pop_back();
      if (textAt(i) == "*" && followsCall(i)) tokens_[i].role = Role::Symbol;
      if (tokens_[i].role == Role::Variable) tokens_[i].role = i == 0 ? roleOfFirstName() : roleOfName(i);
    }
    return std::move(tokens_);
  }

 private:
  /// The line's instruction, or one in parentheses. A list in parentheses has no operation.
  struct Instruction {
    std::optional<Op> op;
    size_t place = 0;
  };

  bool followsCall(size_t i) const {
    return open_.back().op && isCall(*open_.back().op) && i == open_.back().place + 1;
  }

  /// Empty past the end of the code.
  std::string_view textAt(size_t i) const {
    return i < tokens_.size() && tokens_[i].role != Role::Comment ? tokens_[i].span.of(line_) : std::string_view();
  }

  Role roleOfFirstName() {
    size_t last = tokens_.size() - 1;
    if (textAt(last).empty()) --last;
    if (textAt(1) == "(" && textAt(last) != ":" && opNamed(textAt(0))) return roleOfOperation(0);
    if (textAt(1) == "(" || (textAt(1) == ":" && textAt(2).empty())) return Role::Label;
    if (textAt(1) == "=" || textAt(1) == ":") return Role::Variable;
    isItem_ = findWord(textAt(0), kItemKeywords).has_value();
    return isItem_ ? Role::Keyword : roleOfOperation(0);
  }

  Role roleOfOperation(size_t i) {
    if (equalsIgnoringCase(textAt(i), "sizeof")) return Role::Keyword;
    open_.back() = {opNamed(textAt(i)), i};
    return open_.back().op ? Role::Operation : Role::Variable;
  }

  bool standsAlone(size_t i) const { return textAt(i + 1).empty() || textAt(i + 1) == "," || textAt(i + 1) == ")"; }

  Role roleOfName(size_t i) {
    const std::string_view before = textAt(i - 1);
    if (textAt(i) == kNull) return Role::Number;
    const bool mayNest = !isItem_ && tokens_[0].role != Role::Label;
    if (mayNest && before == "(" && textAt(i + 1) == ":") return Role::Type;
    const bool followsStatedType = i >= 3 && before == ":" && textAt(i - 3) == "(";
    const bool hasStatedType = followsStatedType || (before == "=" && textAt(1) == ":");
    if (hasStatedType && opNamed(textAt(i)) == Op::LeaveUnset) return roleOfOperation(i);
    if (mayNest && (before == "(" || before == "=" || followsStatedType))
      return standsAlone(i) ? Role::Variable : roleOfOperation(i);
    if (before == "->" || (before == ":" && open_.back().op != Op::Switch)) return Role::Type;
    if (tokens_[i - 1].role == Role::Keyword && equalsIgnoringCase(before, "sizeof")) return Role::Type;
    if (isClaim()) return roleInClaim(i);
    if (isItem_ && open_.size() == 1) return roleInItem(i);
    return open_.back().op ? roleOfOperand(i, *open_.back().op) : Role::Variable;
  }

  Role roleOfOperand(size_t i, Op op) const {
    const bool isFirst = i == open_.back().place + 1;
    const Role previous = tokens_[i - 1].role;
    const bool followsOperand = !isFirst && (previous != Role::Symbol || textAt(i - 1) == ")" || textAt(i - 1) == "]");
    if (isFirst && (op == Op::Slot || op == Op::New)) return Role::Type;
    if (isFirst && isCall(op)) return Role::Function;
    if (isFirst && usesRawMemory(op) && !standsAlone(i) && equalsIgnoringCase(textAt(i), "volatile"))
      return Role::Keyword;
    if (previous == Role::Keyword && equalsIgnoringCase(textAt(i - 1), "catch")) return Role::Label;
    if (followsOperand && findWord(textAt(i), kClauseWords)) return Role::Keyword;
    const bool isTarget = op == Op::Jump || ((op == Op::Br || op == Op::Switch || op == Op::Guard) && !isFirst);
    return isTarget ? Role::Label : Role::Variable;
  }

  bool isClaim() const {
    constexpr std::array<std::string_view, 3> kOpenings = {"test", "expect", "exercise"};
    return isItem_ && findWord(textAt(0), kOpenings);
  }

  Role roleInClaim(size_t i) const {
    const auto follows = [&](std::string_view keyword) {
      return tokens_[i - 1].role == Role::Keyword && equalsIgnoringCase(textAt(i - 1), keyword);
    };
    const Role listed = textAt(i - 1) == "," ? tokens_[i - 2].role : Role::Symbol;
    if (i == 1 || (i == 2 && tokens_[1].role == Role::String) || follows("like")) return Role::Function;
    if (follows("avoids") || listed == Role::Operation || listed == Role::Function)
      return opNamed(textAt(i)) && !equalsIgnoringCase(textAt(0), "exercise") ? Role::Operation : Role::Function;
    if (textAt(i + 1) == "[") return Role::Type;
    if (textAt(i).starts_with("..")) return Role::Number;
    const bool isKeyword = equalsIgnoringCase(textAt(i), "any") || findWord(textAt(i), kTestWords) ||
                           findWord(textAt(i), kExpectationWords) || findWord(textAt(i), kClosingWords);
    return isKeyword ? Role::Keyword : Role::Variable;
  }

  Role roleInItem(size_t i) const {
    const bool comesFirst = i == 1;
    const auto declares = [&](std::string_view keyword) { return equalsIgnoringCase(textAt(0), keyword); };
    if (comesFirst && (declares("class") || declares("struct"))) return Role::Type;
    if (comesFirst && (declares("data") || declares("const"))) return Role::Variable;
    if (declares("extern") && i <= 2) return i == 1 ? Role::Keyword : Role::Function;
    if (comesFirst && textAt(i + 1) != "=") return Role::Function;
    return findWord(textAt(i), kClauseWords) ? Role::Keyword : Role::Variable;
  }

  std::string_view line_;
  std::vector<ColouredToken> tokens_;
  std::vector<Instruction> open_{1};
  bool isItem_ = false;
};

}  // namespace

std::vector<ColouredToken> colourLine(std::string_view line) { return Colourer(line).run(); }

}  // namespace spillway::sir
