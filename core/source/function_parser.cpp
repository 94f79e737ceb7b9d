#include "core/source/function_parser.h"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/ir/literal.h"

namespace spillway::source {
namespace {

/// How an operation's operands are written, for messages. Counting its commas gives their number.
std::string_view operandPattern(Op op) {
  switch (infoOf(op).signature) {
    case Signature::Unary:
    case Signature::Conversion:
      return "a";
    case Signature::Binary:
    case Signature::Comparison:
      return "a, b";
    case Signature::Shift:
      return "a, count";
    case Signature::Select:
      return "condition, a, b";
    case Signature::Special:
      break;
  }
  if (op == Op::Len) return "array";
  return op == Op::Load ? "array, index" : "array, index, value";
}

bool givesResult(Op op) { return !isTerminator(op) && op != Op::Store && op != Op::Print; }

std::string hintForOperation(std::string_view word) {
  // What people who know another IR or an assembler reach for.
  static constexpr std::pair<std::string_view, Op> kSynonyms[] = {
      {"return", Op::Ret}, {"goto", Op::Jump}, {"jmp", Op::Jump},    {"if", Op::Br},      {"branch", Op::Br},
      {"mod", Op::Rem},    {"sar", Op::Shr},   {"ashr", Op::Shr},    {"lshr", Op::Ushr},  {"sdiv", Op::Div},
      {"srem", Op::Rem},   {"cmp", Op::Lt},    {"cmov", Op::Select}, {"alloca", Op::Slot}};
  if (equalsIgnoringCase(word, "mov") || equalsIgnoringCase(word, "copy")) return "a copy is written 'x = y'";
  for (const auto& [synonym, op] : kSynonyms) {
    if (equalsIgnoringCase(word, synonym)) return "did you mean " + inQuotes(nameOf(op)) + "?";
  }
  Suggestion suggestion(word);
  for (const OpInfo& info : operationTable()) {
    if (hasName(info.op)) suggestion.consider(info.name);
  }
  return suggestion.hint();
}

std::string hintForCall(std::string_view callee) {
  return "a call is written " + inQuotes(fmt::format("call {}(...)", callee));
}

class FunctionParser {
 public:
  explicit FunctionParser(Reader& reader) : reader_(reader) {}

  Function parse() {
    function_.line = reader_.line();
    if (!parseHeader()) {
      function_.hasBrokenHeader = true;
      giveUpOnLine();
    }
    while (reader_.hasMore() && !reader_.at("}") && !atNextItem()) {
      if (reader_.atLineEnd()) {
        reader_.take();
      } else if (!parseLine() || !expectLineEnd()) {
        giveUpOnLine();
      }
    }
    close();
    return std::move(function_);
  }

 private:
  bool parseHeader() {
    const std::optional<Span> name = reader_.expectName("the function's name");
    function_.span = name.value_or(Span{reader_.lastTaken().end(), 0});
    function_.name = reader_.textOf(function_.span);
    if (!name || !reader_.expect("(", "after the function's name") || !parseParameters(function_.parameters))
      return false;
    if (function_.parameters.count > limits::kParameters) {
      return reader_.fail(*name, fmt::format("a function may have at most {} parameters", limits::kParameters));
    }
    if (reader_.accept("->")) {
      function_.resultType = reader_.expectType().value_or(Type::None);
      if (function_.resultType == Type::None) return false;
    }
    if (reader_.acceptWord("inline")) {
      function_.inlining = Inlining::Always;
    } else if (reader_.acceptWord("noinline")) {
      function_.inlining = Inlining::Never;
    }
    return reader_.accept("{") ||
           reader_.unexpected(function_.resultType == Type::None ? "'->' and a type, or '{'" : "'{'");
  }

  void close() {
    function_.statements.push_back({.op = Op::Ret, .line = reader_.line(), .span = reader_.token().span});
    if (function_.statements.size() > limits::kInstructions + 1) {
      function_.hasBrokenLines = true;
      reader_.fail(function_.span, fmt::format("a function may have at most {} instructions", limits::kInstructions));
    }
    if (reader_.accept("}")) return;
    function_.hasBrokenLines = true;
    reader_.fail(function_.span, fmt::format("{} has no closing '}}'", inQuotes(function_.name)),
                 reader_.at(TokenKind::End) ? "" : fmt::format("expected one before line {}", reader_.line()));
  }

  // `test = 1` and `func:` are a variable and a label, since keywords are not reserved.
  bool atNextItem() const {
    const TokenKind next = reader_.following().kind;
    return (next == TokenKind::Name || next == TokenKind::String) && findWord(reader_.text(), kItemKeywords);
  }

  bool atStatementEnd() const { return reader_.atLineEnd() || reader_.at("}"); }
  bool expectLineEnd() { return atStatementEnd() || reader_.unexpected("the end of the line"); }

  void giveUpOnLine() {
    function_.hasBrokenLines = true;
    while (!atStatementEnd()) reader_.take();
  }

  bool parseLine() {
    statement_ = {.line = reader_.line()};
    const bool startsWithName =
        reader_.followedBy("=") || reader_.followedBy(":") || (reader_.followedBy("(") && reader_.at(TokenKind::Name));
    if (!startsWithName) return parseOperation() && keepStatement();
    const std::optional<Span> name = reader_.expectName("the name of a variable or a label");
    if (!name) return false;
    if (reader_.accept("(")) return parseLabelWithParameters(*name);
    const bool hasColon = reader_.accept(":");
    if (hasColon && atStatementEnd()) return defineLabel(*name, {});
    return parseAssignment(*name, hasColon) && keepStatement();
  }

  bool keepStatement() {
    function_.statements.push_back(statement_);
    return true;
  }

  bool parseLabelWithParameters(Span name) {
    if (!reader_.followedBy(":")) {
      const std::string_view word = reader_.textOf(name);
      if (opNamed(word)) return reader_.fail(reader_.lastTaken(), "operands are written without parentheses");
      return reader_.unexpected("a label's parameter, as in 'loop(i: i32):'", hintForCall(word));
    }
    Slice parameters;
    const bool parsed = parseParameters(parameters) && reader_.expect(":", "after the label's parameters");
    return defineLabel(name, parameters) && parsed;
  }

  bool defineLabel(Span name, Slice parameters) {
    const LabelId id = labelAt(name);
    Label& label = function_.labels[id];
    if (label.isDefined) {
      return reader_.fail(name,
                          fmt::format("the label {} is already defined, on line {}", inQuotes(label.name), label.line));
    }
    label = {label.name, name, true, reader_.line(), static_cast<uint32_t>(function_.statements.size()), parameters};
    function_.labelsInOrder.push_back(id);
    return true;
  }

  bool parseParameters(Slice& parameters) {
    const size_t first = function_.parameterPool.size();
    const bool parsed = reader_.readList(")", [&] { return parseParameter(first); });
    parameters = Slice::since(first, function_.parameterPool);
    return parsed;
  }

  bool parseParameter(size_t list) {
    const std::optional<Span> name = reader_.expectName("a parameter's name");
    if (!name) return false;
    const Assignee parameter = assigneeAt(*name);
    if (std::exchange(lastParameterList_[parameter.variable], list) == list) {
      return reader_.fail(*name, "two parameters are called " + inQuotes(reader_.textOf(*name)));
    }
    if (function_.variables[parameter.variable].isArray) return rejectAssignmentOfArray(*name);
    function_.parameterPool.push_back(parameter);
    return reader_.expect(":", "and the parameter's type") && parseStatedType(parameter) && rejectRegisterRequest();
  }

  bool parseStatedType(const Assignee& assignee) {
    const std::optional<Type> type = reader_.expectType();
    if (!type) return false;
    Variable& variable = function_.variables[assignee.variable];
    if (variable.type != Type::None && variable.type != *type && !variable.isArray) {
      return reader_.fail(reader_.lastTaken(),
                          fmt::format("{} is already stated to be {}", inQuotes(variable.name), nameOf(variable.type)),
                          "a variable has one type in its function");
    }
    variable.type = *type;
    return true;
  }

  bool rejectRegisterRequest() {
    return !reader_.at("@") || reader_.fail(reader_.token().span, "'@register' is not supported yet");
  }

  bool parseAssignment(Span name, bool statesType) {
    if (statesType && looksLikeLabel(name)) {
      return defineLabel(name, {}) && reader_.fail(reader_.token().span, "a label stands on a line of its own");
    }
    const bool wasAssigned = function_.variables[variableAt(name)].isAssigned;
    statement_.result = assigneeAt(name);
    if (statesType && !parseStatedType(statement_.result)) return false;
    if (!rejectRegisterRequest() || !reader_.expect("=", "and a value")) return false;
    if (!(atCopy() ? parseCopy() : parseOperation())) return false;
    const bool isArray = function_.variables[statement_.result.variable].isArray;
    if (isArray && wasAssigned) return rejectAssignmentOfArray(name);
    return !isArray || !statesType || reader_.fail(name, "an array takes its type from 'slot', so none is stated");
  }

  /// Whether `name:` is followed by an instruction, and not by a mistyped type.
  bool looksLikeLabel(Span name) const {
    if (findWord(reader_.text(), kTypeNames)) return false;
    return opNamed(reader_.text()) || labels_.contains(reader_.textOf(name)) || variables_.contains(reader_.text());
  }

  bool rejectAssignmentOfArray(Span name) {
    return reader_.fail(name, inQuotes(reader_.textOf(name)) + " is a stack array, so only its 'slot' may assign it");
  }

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
        return parseOnlyOperand() && reader_.expect(",", "and two labels") && parseTargets(2);
      case Op::Switch:
        return parseSwitch();
      case Op::Ret:
        return atStatementEnd() || parseOnlyOperand();
      case Op::Trap:
        return true;
      default:
        return parsePatternOperands();
    }
  }

  bool rejectOperation() {
    const std::string_view word = reader_.text();
    const Span span = reader_.token().span;
    if (const auto feature = missingFeatureOf(word)) return reader_.unsupported(span, *feature);
    std::string hint = hintForOperation(word);
    if (reader_.followedBy("(")) hint = hintForCall(word);
    if (hint.empty() && reader_.following().kind == TokenKind::LineEnd) hint = "a label ends with ':'";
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
    const std::string_view pattern = operandPattern(statement_.op);
    const auto count = static_cast<uint32_t>(1 + std::count(pattern.begin(), pattern.end(), ','));
    if (!parseOperandList([&] { return parseOperand(); })) return false;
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
    while (!atStatementEnd()) {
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
    if (reader_.at("[")) return reader_.unsupported(span, "vectors");
    if (reader_.atWord("null")) return reader_.unsupported(span, "heap objects");
    if (reader_.at(TokenKind::Name)) {
      function_.operandPool.push_back({.is = Operand::Is::Variable, .variable = variableAt(span), .span = span});
    } else if (reader_.at(TokenKind::Number)) {
      function_.operandPool.push_back({.is = Operand::Is::Literal, .span = span});
    } else {
      return reader_.unexpected("a variable or a number",
                                reader_.at(TokenKind::String) ? "only 'print' takes strings" : "");
    }
    reader_.take();
    return true;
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
    return !reader_.atWord("catch") || reader_.unsupported(reader_.token().span, "exceptions");
  }

  bool parseSlot() {
    const std::optional<Type> element = reader_.expectType();
    if (!element || !reader_.expect("[", "and the array's length")) return false;
    if (!reader_.at(TokenKind::Number)) return reader_.unexpected("the array's length", "it must be a literal");
    const Result<uint64_t> length = parseLiteral(reader_.text(), Type::I32);
    const Span span = reader_.take();
    if (!length) return reader_.fail(span, length.error());
    if (*length > INT32_MAX)
      return reader_.fail(span, fmt::format("an array's length must be from 0 to {}", INT32_MAX));
    Variable& array = function_.variables[statement_.result.variable];
    array.isArray = true;
    array.type = *element;
    array.length = static_cast<uint32_t>(*length);
    return reader_.expect("]", "after the length");
  }

  bool parseSwitch() {
    if (!parseOnlyOperand() || !reader_.expect(",", "and the default label") || !parseTargets(1)) return false;
    if (!reader_.expect(",", "and a list of labels") || !reader_.expect("[", "and a list of labels")) return false;
    if (!reader_.readList("]", [&] { return parseTarget(); })) return false;
    statement_.targets = Slice::since(statement_.targets.first, function_.targetPool);
    return statement_.targets.count <= limits::kSwitchLabels + 1 ||
           reader_.fail(statement_.span, fmt::format("a switch may have at most {} labels", limits::kSwitchLabels));
  }

  bool parseTargets(uint32_t count) {
    statement_.targets = {static_cast<uint32_t>(function_.targetPool.size()), count};
    return parseTarget() &&
           (count == 1 || (reader_.expect(",", "and the label for a zero condition") && parseTarget()));
  }

  bool parseTarget() {
    const std::optional<Span> name = reader_.expectName("a label");
    if (!name) return false;
    Target target = {labelAt(*name), *name, {}};
    if (reader_.accept("(") && !parseArguments(target.arguments)) return false;
    function_.targetPool.push_back(target);
    return true;
  }

  VariableId variableAt(Span name) {
    const auto [entry, isNew] = variables_.try_emplace(reader_.textOf(name));
    if (isNew) {
      entry->second = function_.variables.add({.name = entry->first, .firstMention = name});
      lastParameterList_.add(SIZE_MAX);
    }
    return entry->second;
  }

  Assignee assigneeAt(Span name) {
    const VariableId variable = variableAt(name);
    function_.variables[variable].isAssigned = true;
    return {variable, name};
  }

  LabelId labelAt(Span name) {
    const auto [entry, isNew] = labels_.try_emplace(reader_.textOf(name));
    if (isNew) entry->second = function_.labels.add({.name = entry->first, .span = name});
    return entry->second;
  }

  Reader& reader_;
  Function function_;
  Statement statement_;
  std::unordered_map<std::string_view, VariableId> variables_;
  std::unordered_map<std::string_view, LabelId> labels_;
  IdMap<VariableId, size_t> lastParameterList_;  // by where it starts in the pool
};

}  // namespace

Function parseFunction(Reader& reader) { return FunctionParser(reader).parse(); }

}  // namespace spillway::source
