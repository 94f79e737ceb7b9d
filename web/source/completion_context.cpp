#include "web/source/completion_context.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/claim_parser.h"
#include "core/front/sir/function_parser.h"
#include "core/front/sir/lexer.h"
#include "core/ir/op.h"
#include "core/meta/counters.h"
#include "core/meta/trap.h"

namespace spillway::web {
namespace {

using sir::TokenKind;
using Wants = CompletionContext::Wants;

/// The item that a line is in the middle of, if any.
struct Enclosing {
  std::string_view keyword;
  std::string_view name;
};

Enclosing itemAround(const TextBuffer& buffer, size_t line) {
  while (line-- > 0) {
    const std::string_view text = buffer.line(line);
    sir::Lexer lexer(text);
    const std::string_view first = lexer.next().span.of(text);
    if (first == "}") break;
    if (!findWord(first, sir::kItemKeywords)) continue;
    // No word is reserved, so this may be a variable or a label.
    const std::string_view second = lexer.next().span.of(text);
    if (second == "=" || second == ":" || second == "(") continue;
    const std::string_view code = text.substr(0, text.find_first_of(";#\""));
    if (code.find('{') != std::string_view::npos && code.find('}') == std::string_view::npos) return {first, second};
    break;
  }
  return {};
}

class ContextFinder {
 public:
  ContextFinder(const TextBuffer& buffer, size_t offset) : buffer_(buffer), offset_(offset) {}

  CompletionContext run() {
    if (!readLine()) return {};
    const Enclosing item = itemAround(buffer_, buffer_.lineAt(offset_));
    const bool isInFunction = equalsIgnoringCase(item.keyword, "func");
    if (isInFunction) context_.function = item.name;
    if ((follows(":") && !(isInFunction && has("(")) && !has("[")) || follows("->") || follows("sizeof")) {
      context_.wants = Wants::Type;
    } else if (follows("@")) {
      context_.wants = Wants::Register;
    } else if (isInFunction) {
      context_.wants = inStatement();
    } else if (item.keyword.empty()) {
      context_.wants = inItem();
    }
    return std::move(context_);
  }

 private:
  /// Returns whether a name can stand at the place, which it cannot in a comment, a string or a number.
  bool readLine() {
    const TextRange line = buffer_.lineRange(buffer_.lineAt(offset_));
    const std::string_view text = buffer_.slice(line);
    context_.word = {offset_, offset_};
    sir::Lexer lexer(text);
    for (sir::Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
      const TextRange range{line.begin + token.span.offset, line.begin + token.span.end()};
      if (range.begin >= offset_) break;
      if (range.end >= offset_ && token.kind != TokenKind::Symbol) {
        context_.word = range;
        return token.kind == TokenKind::Name;
      }
      if (token.kind != TokenKind::String) before_.push_back(token.span.of(text));
    }
    return true;
  }

  bool follows(std::string_view word) const { return !before_.empty() && equalsIgnoringCase(before_.back(), word); }
  bool has(std::string_view word) const { return findWord(word, before_).has_value(); }
  bool isInParentheses() const {
    return std::count(before_.begin(), before_.end(), "(") > std::count(before_.begin(), before_.end(), ")");
  }

  Wants oneOf(std::span<const std::string_view> keywords, std::initializer_list<std::string_view> more = {}) {
    context_.keywords.assign(keywords.begin(), keywords.end());
    context_.keywords.insert(context_.keywords.end(), more.begin(), more.end());
    return Wants::Keyword;
  }
  Wants oneOf(std::initializer_list<std::string_view> keywords) {
    return oneOf(std::span(keywords.begin(), keywords.size()));
  }

  Wants inItem() {
    if (before_.empty()) return Wants::Item;
    const auto is = [&](std::string_view keyword) { return equalsIgnoringCase(before_[0], keyword); };
    if (is("options")) return inOptions();
    if (is("test")) return inTest();
    if (is("extern") && before_.size() <= 2) return before_.size() == 1 ? oneOf({"func", "data"}) : Wants::Callee;
    if (is("func") && has(")") && !has("{")) return oneOf({"inline", "noinline"});
    if (is("expect")) return inExpectation();
    return is("exercise") && (before_.size() == 1 || follows(",")) ? Wants::Function : Wants::Nothing;
  }

  Wants inExpectation() {
    if (before_.size() == 1) return Wants::Measure;
    if (before_.size() == 2) return oneOf(sir::kExpectationWords);
    if (follows("avoids") || follows(",")) return Wants::Avoided;
    return isInParentheses() || awaitsNumber() ? Wants::Nothing : oneOf(sir::kClosingWords);
  }

  bool awaitsNumber() const {
    return follows("points") || follows("within") || findWord(before_.back(), claims::kRelationNames);
  }

  Wants inOptions() {
    if (!follows("=")) return Wants::Option;
    context_.owner = before_[before_.size() - 2];
    return Wants::OptionValue;
  }

  Wants inTest() {
    if (before_.size() == 1) return Wants::Function;
    if (!has(")") || awaitsNumber()) return Wants::Nothing;
    if (follows("like")) return Wants::Function;
    if (follows("traps")) return oneOf(kTrapNames);
    if (follows("with") || follows(",")) return oneOf(kCounterNames, {"steps"});
    const bool isClosing = has("points") || has("hidden") || has("xfail");
    return isClosing ? oneOf(sir::kClosingWords) : oneOf(sir::kTestWords, {"points", "hidden", "xfail"});
  }

  Wants inStatement() {
    if (before_.empty()) return Wants::Statement;
    if (follows("=") || (follows(":") && isInParentheses())) return Wants::Expression;
    const std::span<const std::string_view> rest = innermostInstruction();
    if (rest.empty()) return opensList() ? Wants::Variable : Wants::Expression;
    const std::optional<Op> op = opNamed(rest[0]);
    if (op) return asOperand(*op, rest.subspan(1));
    return isInParentheses() ? Wants::Variable : Wants::Nothing;
  }

  /// From just after the parenthesis that is still open, or else the `=`, and after any type that it states.
  std::span<const std::string_view> innermostInstruction() const {
    size_t start = before_.size();
    for (size_t closed = 0; start > 0 && before_[start - 1] != "="; --start) {
      if (before_[start - 1] == ")") ++closed;
      if (before_[start - 1] == "(" && closed-- == 0) break;
    }
    const bool statesType = start > 0 && start + 1 < before_.size() && before_[start + 1] == ":";
    return std::span(before_).subspan(start + (statesType ? 2 : 0));
  }

  /// Whether the parenthesis just before follows a function or a label, and so starts its arguments.
  bool opensList() const {
    const std::string_view previous = before_.size() < 2 ? "" : before_[before_.size() - 2];
    return previous != "," && previous != "(" && previous != "=" && previous != "[" && !opNamed(previous);
  }

  Wants asOperand(Op op, std::span<const std::string_view> operands) {
    const auto place = std::count(operands.begin(), operands.end(), ",");
    if (isCall(op) && operands.empty()) return Wants::Callee;
    if (op == Op::Addr) return Wants::Address;
    if (follows("*") || follows("into")) return Wants::Variable;
    if (op == Op::Call) return follows("catch") ? Wants::Label : oneOf({"catch", "into"});
    if ((op == Op::New || op == Op::Slot) && operands.empty()) return Wants::Type;
    if (op == Op::Slot && !follows("[")) return oneOf({"align", "unset"});
    if (op == Op::Jump || (place > 0 && (op == Op::Br || op == Op::Switch || op == Op::Guard))) return Wants::Label;
    if (place != 1 || (op != Op::Get && op != Op::Set)) return Wants::Variable;
    context_.owner = operands[0];
    return Wants::Field;
  }

  const TextBuffer& buffer_;
  size_t offset_;
  std::vector<std::string_view> before_;
  CompletionContext context_;
};

}  // namespace

CompletionContext CompletionContext::at(const TextBuffer& buffer, size_t offset) {
  return ContextFinder(buffer, offset).run();
}

}  // namespace spillway::web
