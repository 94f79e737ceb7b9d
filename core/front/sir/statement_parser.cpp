#include "core/front/sir/statement_parser.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/sir/literals.h"
#include "core/front/sir/synonyms.h"
#include "core/ir/literal.h"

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
    default:
      return "object";
  }
}

bool givesResult(Op op) {
  static constexpr std::array kGivingResults = {Op::Slot, Op::Load, Op::Len, Op::New, Op::Get, Op::Locked};
  return isArithmetic(op) || std::find(kGivingResults.begin(), kGivingResults.end(), op) != kGivingResults.end();
}

class StatementParser {
 public:
  StatementParser(Reader& reader, Scope& scope, Function& function, Assignee result)
      : reader_(reader), scope_(scope), function_(function), statement_{.line = reader.line(), .result = result} {}

  bool parse() {
    if (!(statement_.result.exists() && atCopy() ? parseCopy() : parseOperation())) return false;
    function_.statements.push_back(statement_);
    return true;
  }

 private:
  // A lone word is a variable even where an operation has the same name, and `a + b` is best reported at the `+`.
  bool atCopy() const {
    const TokenKind next = reader_.following().kind;
    if (!reader_.at(TokenKind::Name) || next == TokenKind::LineEnd || next == TokenKind::End) return true;
    return reader_.followedBy("}") || (next == TokenKind::Stray && !opNamed(reader_.text()));
  }

  bool parseCopy() {
    statement_.span = reader_.token().span;
    return parseOnlyOperand();
  }

  bool parseOperation() {
    if (!reader_.at(TokenKind::Name)) return reader_.unexpected("an instruction, a label or '}'");
    const std::optional<Op> op = opNamed(reader_.text());
    if (!op) return rejectOperation();
    statement_.op = *op;
    statement_.span = reader_.take();
    if (!checkResultAgainstOperation()) return false;
    switch (*op) {
      case Op::Call:
        return parseCall();
      case Op::Slot:
        return parseSlot();
      case Op::Print:
        return parsePrint();
      case Op::Jump:
        return parseTargets(1);
      case Op::Br:
        return parseBranch();
      case Op::Switch:
        return parseSwitch();
      case Op::Ret:
        return reader_.atStatementEnd() || parseOnlyOperand();
      case Op::New:
        return parseNew();
      case Op::Guard:
        return parseOnlyOperand() && reader_.expect(",", "and the label for a zero condition") && parseTargets(1);
      case Op::Unlock:
        return reader_.atStatementEnd() ||
               reader_.unexpected("the end of the line", "'unlock' releases the innermost lock, so it names none");
      case Op::Trap:
      case Op::Collect:
      case Op::Deopt:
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
    if (isAlone && (hint.empty() || scope_.hasLabel(word) || findWord(word, kLikelyLabels)))
      hint = "a label ends with ':'";
    return reader_.fail(span, "no operation is called " + inQuotes(word), hint);
  }

  bool checkResultAgainstOperation() {
    const Op op = statement_.op;
    if (op == Op::Call || givesResult(op) == statement_.result.exists()) return true;
    if (!givesResult(op)) return reader_.fail(statement_.span, fmt::format("'{}' has no result to assign", nameOf(op)));
    return reader_.fail(statement_.span, fmt::format("the result of '{}' must be assigned", nameOf(op)),
                        fmt::format("write 'x = {} ...'", nameOf(op)));
  }

  bool parsePatternOperands() {
    const auto [count, pattern] = operandPattern(statement_.op);
    const size_t second = function_.operandPool.size() + 1;
    const auto atField = [&] {
      return (statement_.op == Op::Get || statement_.op == Op::Set) && function_.operandPool.size() == second;
    };
    if (!parseOperandList([&] { return atField() ? parseField() : parseOperand(); })) return false;
    if (statement_.operands.count == count) return true;
    return reader_.fail(statement_.span,
                        fmt::format("'{}' takes {}, not {}", nameOf(statement_.op), counted(count, "operand"),
                                    statement_.operands.count),
                        fmt::format("expected '{} {}'", nameOf(statement_.op), pattern));
  }

  bool parsePrint() {
    return parseOperandList([&] { return reader_.at(TokenKind::String) ? parseString() : parseOperand(); });
  }

  template <class ParseItem>
  bool parseOperandList(ParseItem parseItem) {
    const size_t first = function_.operandPool.size();
    while (!reader_.atStatementEnd()) {
      const bool isFirst = function_.operandPool.size() == first;
      if (!isFirst && !reader_.expect(",", "or the end of the line")) return false;
      if (!parseItem()) return false;
    }
    statement_.operands = Slice::since(first, function_.operandPool);
    return true;
  }

  bool parseOnlyOperand() {
    statement_.operands = {static_cast<uint32_t>(function_.operandPool.size()), 1};
    return parseOperand();
  }

  bool parseOperand() {
    const Span span = reader_.token().span;
    if (reader_.at("[")) return parseVectorLiteral(reader_, function_.operandPool.emplace_back().span);
    if (reader_.at(TokenKind::Name) && reader_.text() != kNull) {
      function_.operandPool.push_back({.is = Operand::Is::Variable, .variable = scope_.variableAt(span), .span = span});
    } else if (reader_.at(TokenKind::Number) || reader_.at(TokenKind::Name)) {
      function_.operandPool.push_back({.is = Operand::Is::Literal, .span = span});
    } else {
      return reader_.unexpected("a variable or a number",
                                reader_.at(TokenKind::String) ? "only 'print' takes strings" : "");
    }
    reader_.take();
    return true;
  }

  bool parseField() {
    const std::optional<Span> name = reader_.expectName("the name of a field");
    if (name) function_.operandPool.push_back({.is = Operand::Is::Field, .span = *name});
    return name.has_value();
  }

  bool parseString() {
    std::optional<std::string> text = reader_.expectString("text");
    if (!text) return false;
    function_.operandPool.push_back(
        {.is = Operand::Is::String, .span = reader_.lastTaken(), .bits = function_.strings.size()});
    function_.strings.push_back(std::move(*text));
    return true;
  }

  bool parseArguments(Slice& arguments) {
    const size_t first = function_.operandPool.size();
    const bool parsed = reader_.readList(")", [&] { return parseOperand(); });
    arguments = Slice::since(first, function_.operandPool);
    return parsed;
  }

  bool parseCall() {
    const std::optional<Span> callee = reader_.expectName("the name of a function");
    if (!callee || !reader_.expect("(", "and the arguments") || !parseArguments(statement_.operands)) return false;
    statement_.span = *callee;
    return !reader_.acceptWord("catch") || parseCatch();
  }

  bool parseCatch() {
    if (reader_.followedBy("("))
      return reader_.fail(reader_.following().span, "'catch' passes no arguments", "its label gets the exception");
    return parseTargets(1);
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
    statement_.operands = {static_cast<uint32_t>(function_.operandPool.size()), makesArray ? 2U : 1U};
    function_.operandPool.push_back({.is = Operand::Is::Type, .type = *type, .span = name});
    return !makesArray || (parseOperand() && reader_.expect("]", "after the length"));
  }

  bool parseSlot() {
    const std::optional<Type> element = reader_.expectType();
    if (element && !isScalar(*element)) {
      return reader_.fail(reader_.lastTaken(), "a stack array holds scalars",
                          isReference(*element) ? "'new' makes an array of references" : "");
    }
    if (!element || !reader_.expect("[", "and the array's length")) return false;
    if (!reader_.at(TokenKind::Number)) return reader_.unexpected("the array's length", "it must be a literal");
    const Result<uint64_t> length = parseLiteral(reader_.text(), Type::I32);
    const Span span = reader_.take();
    if (!length) return reader_.fail(span, length.error());
    if (*length > INT32_MAX)
      return reader_.fail(span, fmt::format("an array's length must be from 0 to {}", INT32_MAX));
    Variable& array = function_.variables[statement_.result.variable];
    array.isStackArray = true;
    array.type = *element;
    array.length = static_cast<uint32_t>(*length);
    return reader_.expect("]", "after the length");
  }

  bool parseBranch() {
    if (!parseOnlyOperand()) return false;
    if (reader_.accept(",")) return parseTargets(2);
    return reader_.unexpected("',' and two labels", "write 'br c, yes, no', or 'jump' to go without a condition");
  }

  bool parseSwitch() {
    if (!parseOnlyOperand() || !reader_.expect(",", "and the default label") || !parseTargets(1)) return false;
    if (!reader_.expect(",", "and a list of labels") || !reader_.expect("[", "and a list of labels")) return false;
    if (!reader_.readList("]", [&] { return parseTarget(); })) return false;
    statement_.targets = Slice::since(statement_.targets.first, function_.targetPool);
    return true;
  }

  bool parseTargets(uint32_t count) {
    statement_.targets = {static_cast<uint32_t>(function_.targetPool.size()), count};
    return parseTarget() &&
           (count == 1 || (reader_.expect(",", "and the label for a zero condition") && parseTarget()));
  }

  bool parseTarget() {
    const std::optional<Span> name = reader_.expectName("a label");
    if (!name) return false;
    Target target = {scope_.labelAt(*name), *name, {}};
    if (reader_.accept("(") && !parseArguments(target.arguments)) return false;
    function_.targetPool.push_back(target);
    return true;
  }

  Reader& reader_;
  Scope& scope_;
  Function& function_;
  Statement statement_;
};

}  // namespace

bool parseStatement(Reader& reader, Scope& scope, Function& function, Assignee result) {
  return StatementParser(reader, scope, function, result).parse();
}

std::string hintForCall(std::string_view callee) {
  return "a call is written " + inQuotes(fmt::format("call {}(...)", callee));
}

}  // namespace spillway::sir
