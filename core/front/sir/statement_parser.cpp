#include "core/front/sir/statement_parser.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/sir/call_parser.h"
#include "core/front/sir/slot_parser.h"
#include "core/front/sir/synonyms.h"

namespace spillway::sir {
namespace {

/// How many operands an operation has, and how they are written, for messages.
struct Pattern {
  consteval Pattern(const char* written) : text(written) {
    for (const char character : text) count += character == ',' ? 1 : 0;
  }

  uint32_t count = 1;
  std::string_view text;
};

Pattern operandPattern(Op op) {
  switch (infoOf(op).signature) {
    case Signature::Unary:
    case Signature::Conversion:
      return "a";
    case Signature::Binary:
    case Signature::Comparison:
    case Signature::Overflow:
      return "a, b";
    case Signature::Ternary:
      return "a, b, c";
    case Signature::Shift:
      return "a, count";
    case Signature::Select:
      return "condition, a, b";
    case Signature::Special:
      break;
  }
  switch (op) {
    case Op::Splat:
      return "number";
    case Op::Sum:
    case Op::Signs:
    case Op::LowHalf:
    case Op::HighHalf:
      return "vector";
    case Op::Concat:
      return "low, high";
    case Op::Extract:
      return "vector, lane";
    case Op::Insert:
      return "vector, lane, number";
    case Op::Shuffle:
      return "vector, [lanes]";
    case Op::Len:
      return "array";
    case Op::Load:
      return "array, index";
    case Op::Store:
      return "array, index, value";
    case Op::Get:
      return "object, field";
    case Op::Set:
      return "object, field, value";
    case Op::Addr:
      return "name";
    case Op::Offset:
      return "pointer, bytes";
    case Op::CopyBytes:
      return "to, from, bytes";
    case Op::Fill:
      return "pointer, byte, bytes";
    case Op::Release:
      return "slot";
    case Op::VaStart:
      return "list";
    default:
      return "object";
  }
}

bool givesResult(Op op) {
  static constexpr std::array kGivingResults = {Op::Slot,   Op::Load, Op::Len,  Op::New,       Op::Get,
                                                Op::Locked, Op::Addr, Op::Read, Op::LeaveUnset};
  return isArithmetic(op) || std::find(kGivingResults.begin(), kGivingResults.end(), op) != kGivingResults.end();
}

class StatementParser {
 public:
  StatementParser(Body& body, Assignee result)
      : body_(body),
        reader_(body.reader),
        statement_{.line = reader_.line(), .span = reader_.token().span, .result = result},
        operands_(body, statement_) {}

  bool parse() {
    if (!(statement_.result.exists() && atCopy() ? operands_.parseOperand() : parseOperation())) return false;
    operands_.finish();
    if (statement_.op == Op::Br && statement_.targets.count == 1) addFallThrough();
    return true;
  }

 private:
  // A lone word is a variable even where an operation has the same name, and `a + b` is best reported at the `+`.
  bool atCopy() const {
    const TokenKind next = reader_.following().kind;
    if (!reader_.at(TokenKind::Name) || next == TokenKind::LineEnd || next == TokenKind::End) return true;
    return reader_.followedBy("}") || reader_.followedBy(")") || (next == TokenKind::Stray && !opNamed(reader_.text()));
  }

  bool parseOperation() {
    if (!reader_.at(TokenKind::Name)) return reader_.unexpected("an instruction, a label or '}'");
    const std::optional<Op> op = opNamed(reader_.text());
    if (!op) return statement_.result.exists() && reader_.acceptWord("sizeof") ? parseSize() : rejectOperation();
    statement_.op = *op;
    reader_.take();
    if (!checkResultAgainstOperation()) return false;
    switch (*op) {
      case Op::Call:
      case Op::Tail:
        return parseCall(body_, operands_, statement_);
      case Op::Slot:
        return parseSlot(body_, operands_, statement_.result.variable);
      case Op::Print:
        return parseOperandList([&] { return operands_.parseOperand(); });
      case Op::Jump:
        return operands_.parseTarget();
      case Op::Br:
        return parseBranch();
      case Op::Switch:
        return parseSwitch();
      case Op::Ret:
        return reader_.atStatementEnd() || operands_.parseOperand();
      case Op::New:
        return parseNew();
      case Op::Guard:
        return operands_.parseOperand() && reader_.expect(",", "and the label for a zero condition") &&
               operands_.parseTarget();
      case Op::Read:
      case Op::Write:
        return parseRawAccess();
      case Op::VaArg:
        return parseVariadicArgument();
      case Op::Unlock:
        return reader_.atStatementEnd() ||
               reader_.unexpected("the end of the line", "'unlock' releases the innermost lock, so it names none");
      case Op::Trap:
      case Op::Collect:
      case Op::Deopt:
      case Op::LeaveUnset:
        return true;
      default:
        return parsePatternOperands();
    }
  }

  bool rejectOperation() {
    const std::string_view word = reader_.text();
    const Span span = reader_.token().span;
    static constexpr std::array<std::string_view, 5> kLikelyLabels = {"loop", "then", "else", "end", "default"};
    std::string hint = reader_.followedBy("(") ? hintForCall(word) : hintForOperation(word);
    const bool isAlone = reader_.following().kind == TokenKind::LineEnd;
    if (isAlone && (hint.empty() || body_.scope.hasLabel(word) || findWord(word, kLikelyLabels)))
      hint = "a label ends with ':'";
    return reader_.fail(span, "no operation is called " + inQuotes(word), hint);
  }

  bool checkResultAgainstOperation() {
    const Op op = statement_.op;
    if (op == Op::Call || op == Op::VaArg || givesResult(op) == statement_.result.exists()) return true;
    if (!givesResult(op)) {
      return reader_.fail(statement_.span, fmt::format("'{}' has no result to assign", nameOf(op)),
                          op == Op::CopyBytes ? "a variable's copy is written 'x = y'" : "");
    }
    return reader_.fail(statement_.span, fmt::format("the result of '{}' must be assigned", nameOf(op)),
                        fmt::format("write 'x = {} ...'", nameOf(op)));
  }

  bool parsePatternOperands() {
    const Pattern pattern = operandPattern(statement_.op);
    const auto atField = [&] {
      return (statement_.op == Op::Get || statement_.op == Op::Set) && operands_.count() == 1;
    };
    return parseOperandList([&] { return atField() ? operands_.parseField() : operands_.parseOperand(); }) &&
           checkCount(pattern);
  }

  bool checkCount(Pattern pattern) {
    if (operands_.count() == pattern.count) return true;
    return reader_.fail(statement_.span,
                        fmt::format("'{}' takes {}, not {}", nameOf(statement_.op), counted(pattern.count, "operand"),
                                    operands_.count()),
                        fmt::format("expected '{} {}'", nameOf(statement_.op), pattern.text));
  }

  template <class ParseItem>
  bool parseOperandList(ParseItem parseItem) {
    for (bool isFirst = true; !body_.atStatementEnd(); isFirst = false) {
      if (!isFirst && !reader_.expect(",", body_.depth > 0 ? "or ')'" : "or the end of the line")) return false;
      if (!parseItem()) return false;
    }
    return true;
  }

  bool parseSize() {
    Operand size;
    if (!parseSizeOperand(reader_, size)) return false;
    operands_.add(size);
    return true;
  }

  // `read p, Point.x` is short for `read (offset p, Point.x)`.
  bool parseRawAccess() {
    const bool mayBeKeyword = reader_.following().kind == TokenKind::Name || reader_.followedBy("(");
    statement_.isVolatile = mayBeKeyword && reader_.acceptWord("volatile");
    const Pattern pattern = statement_.op == Op::Read ? Pattern("pointer") : Pattern("pointer, value");
    if (!parseOperandList([&] { return operands_.parseOperand(); })) return false;
    if (operands_.count() == pattern.count + 1) operands_.nestFirstTwo(Op::Offset);
    return checkCount(pattern);
  }

  bool parseVariadicArgument() {
    if (!operands_.parseOperand() || !parseDestination(reader_, operands_, statement_)) return false;
    return statement_.result.exists() || statement_.hasDestination ||
           reader_.fail(statement_.span, "the result of 'va_arg' must be assigned", "write 'x: i32 = va_arg list'");
  }

  // The type is the first operand, and an array's length the second.
  bool parseNew() {
    const Span name = reader_.token().span;
    std::optional<Type> type = reader_.expectType();
    if (!type) return false;
    const bool makesArray = reader_.accept("[");
    if (makesArray) type = reader_.arrayType(*type, reader_.lastTaken());
    if (!type) return false;
    if (!makesArray && !isClass(*type)) {
      return reader_.unexpected("'[' and the array's length", "only a class can do without, as in 'new Node'");
    }
    operands_.add({.is = Operand::Is::Type, .type = *type, .span = name});
    return !makesArray || (operands_.parseOperand() && reader_.expect("]", "after the length"));
  }

  bool parseBranch() {
    if (!operands_.parseOperand()) return false;
    if (!reader_.accept(","))
      return reader_.unexpected("',' and a label", "write 'br c, yes, no', or 'jump' to go without a condition");
    if (!operands_.parseTarget()) return false;
    return reader_.atStatementEnd() ||
           (reader_.expect(",", "and the label for a zero condition") && operands_.parseTarget());
  }

  void addFallThrough() {
    Function& function = body_.function;
    function.targetPool.push_back({body_.scope.namelessLabelAt(statement_.span), statement_.span, {}});
    ++function.statements.back().targets.count;
  }

  bool parseSwitch() {
    if (!operands_.parseOperand() || !reader_.expect(",", "and the default label") || !parseCaseLabel()) return false;
    if (!reader_.expect(",", "and a list of labels") || !reader_.expect("[", "and a list of labels")) return false;
    const bool hasKeys = reader_.at(TokenKind::Number) || reader_.followedBy(":");
    return reader_.readList("]", [&] { return (!hasKeys || parseKey()) && parseCaseLabel(); });
  }

  bool parseKey() {
    if (!reader_.at(TokenKind::Number))
      return reader_.unexpected("a number or a character", "as in [1: one, 'a': letter]");
    return operands_.parseOperand() && reader_.expect(":", "and the label for this key");
  }

  bool parseCaseLabel() {
    return operands_.parseLabel() &&
           (!reader_.at("(") || reader_.fail(reader_.token().span, "a switch cannot pass arguments to its labels"));
  }

  Body& body_;
  Reader& reader_;
  Statement statement_;
  OperandParser operands_;
};

}  // namespace

bool parseStatement(Body& body, Assignee result) { return StatementParser(body, result).parse(); }

std::string hintForCall(std::string_view callee) {
  return "a call is written " + inQuotes(fmt::format("call {}(...)", callee));
}

}  // namespace spillway::sir
