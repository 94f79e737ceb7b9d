#include "core/front/sir/function_parser.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/habits.h"
#include "core/front/sir/phrase.h"
#include "core/front/sir/register_requests.h"
#include "core/front/sir/statement_parser.h"
#include "core/front/sir/synonyms.h"

namespace spillway::sir {
namespace {

class FunctionParser {
 public:
  explicit FunctionParser(Reader& reader)
      : reader_(reader), scope_(function_, reader), body_{reader, scope_, function_} {}

  Function parse() {
    function_.line = reader_.line();
    if (!parseHeader()) {
      function_.hasBrokenHeader = true;
      giveUpOnLine();
      wasOpened_ = openBraces_ > 0;
    }
    openBraces_ = 1;
    while (reader_.hasMore() && !(reader_.at("}") && openBraces_ == 1) && !atNextFunction()) {
      if (reader_.atLineEnd()) {
        reader_.take();
      } else if (reader_.at("}")) {
        skipStrayClosingBrace();
      } else {
        readLine();
      }
    }
    excuseNamesOnBrokenLines();
    close();
    return std::move(function_);
  }

 private:
  bool parseHeader() {
    const std::optional<Span> name = reader_.expectName("the function's name");
    function_.span = name.value_or(Span{reader_.lastTaken().end(), 0});
    function_.name = reader_.textOf(function_.span);
    if (!name || !reader_.expect("(", "after the function's name") || !parseOwnParameters()) return false;
    if (reader_.accept("->")) {
      const PassedType result = reader_.expectPassedType().value_or(PassedType{});
      function_.resultType = result.type;
      function_.resultAggregate = result.aggregate;
      if (function_.resultType == Type::None) return false;
    }
    if (reader_.acceptWord("inline")) {
      function_.inlining = program::Inlining::Always;
    } else if (reader_.acceptWord("noinline")) {
      function_.inlining = program::Inlining::Never;
    }
    return reader_.accept("{") ||
           reader_.unexpected(function_.resultType == Type::None ? "'->' and a type, or '{'" : "'{'",
                              "a function starts like 'func f(n: i32) -> i32 {', on one line");
  }

  void close() {
    function_.statements.push_back({.op = Op::Ret, .line = reader_.line(), .span = reader_.token().span});
    if (reader_.accept("}")) return;
    function_.hasBrokenLines = true;
    if (!wasOpened_) return;
    reader_.fail(function_.span, fmt::format("{} has no closing '}}'", inQuotes(function_.name)), hintForClosing());
  }

  std::string hintForClosing() const {
    const std::string_view body = reader_.textOf(function_.span.through(reader_.token().span));
    Lexer lexer(body);
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
      if (token.span.of(body).starts_with(';') && token.span.of(body).ends_with('}'))
        return "';' starts a comment, which hides it, so give each instruction a line of its own";
    }
    return reader_.at(TokenKind::End) ? "" : fmt::format("expected one before line {}", reader_.line().number);
  }

  void readLine() {
    const uint32_t start = reader_.token().span.offset;
    const size_t statementCount = function_.statements.size();
    // `const n = 5` is a habit from elsewhere.
    const bool isItem = atItem() && !reader_.atWord("const");
    reader_.hold();
    if (isItem ? rejectItemInside() : parseLine()) return reader_.release(std::nullopt);
    reader_.release(isItem ? std::nullopt : explainHabit(reader_.source(), start));
    // Its start may have parsed, but `x = a < b` is no copy of `a`.
    function_.statements.resize(statementCount);
    brokenLines_.push_back(start);
    giveUpOnLine();
  }

  // `let s = 0` may well assign `s`, and `done` be a label without its colon, so neither is missing.
  void excuseNamesOnBrokenLines() {
    for (const uint32_t start : brokenLines_) {
      for (const Word& word : wordsOfLine(reader_.source(), start)) {
        if (scope_.hasVariable(word.text)) function_.variables[scope_.variableAt(word.span)].isOnBrokenLine = true;
        if (word.span.offset != start || !scope_.hasLabel(word.text)) continue;
        function_.labels[scope_.labelAt(word.span)].isDefined = true;
        function_.hasBrokenLabel = true;
      }
    }
  }

  /// Whether the function has ended without its brace. An item that has a `}` after it has only strayed into it.
  bool atNextFunction() const {
    return atItem() && (reader_.atWord("func") || reader_.atWord("class") || !reader_.closingBraceComesNext());
  }

  // `test = 1` and `func:` are a variable and a label, since keywords are not reserved.
  bool atItem() const {
    const TokenKind next = reader_.following().kind;
    const auto atKeyword = [&](std::string_view keyword) { return equalsIgnoringCase(reader_.text(), keyword); };
    return (next == TokenKind::Name || next == TokenKind::String) &&
           std::any_of(kItemKeywords.begin(), kItemKeywords.end(), atKeyword);
  }

  bool expectLineEnd() { return reader_.atStatementEnd() || reader_.unexpected("the end of the line"); }

  // A brace that the line opens belongs to the mistake, as in `if a > 1 {`, and so does the rest of a list that wraps.
  void giveUpOnLine() {
    function_.hasBrokenLines = true;
    while (!reader_.atStatementEnd() || lineWraps()) {
      if (reader_.at("{")) ++openBraces_;
      reader_.take();
    }
    countBracesAfterSemicolon();
  }

  // `for (i = 0; i < n; i++) {` was not meant to end in a comment.
  void countBracesAfterSemicolon() {
    const uint32_t end = reader_.lastTaken().end();
    const std::string_view comment = reader_.textOf({end, reader_.token().span.offset - end});
    if (!comment.starts_with(';')) return;
    const auto opened =
        std::count(comment.begin(), comment.end(), '{') - std::count(comment.begin(), comment.end(), '}');
    openBraces_ = std::max(openBraces_ + static_cast<int>(opened), 1);
  }

  bool lineWraps() const {
    const std::string_view last = reader_.textOf(reader_.lastTaken());
    const bool listGoesOn = (last == "," || last == "[" || last == "(") && reader_.isInBrackets();
    return reader_.at(TokenKind::LineEnd) && (listGoesOn || reader_.followedBy("{"));
  }

  void skipStrayClosingBrace() {
    --openBraces_;
    reader_.take();
    giveUpOnLine();
  }

  bool rejectItemInside() {
    return reader_.fail(reader_.token().span, inQuotes(reader_.text()) + " cannot be inside a function",
                        "move it past the '}'");
  }

  bool parseLine() {
    const bool startsWithName = reader_.followedBy("=") || reader_.followedBy(":") || reader_.followedBy("@") ||
                                (reader_.followedBy("(") && reader_.at(TokenKind::Name));
    if (!startsWithName || atNestedOperand()) return parseStatement(body_) && expectLineEnd();
    const std::optional<Span> name = reader_.expectName("the name of a variable or a label");
    if (!name) return false;
    if (reader_.accept("(")) return parseLabelWithParameters(*name) && expectLineEnd();
    const bool hasColon = reader_.accept(":");
    if (hasColon && reader_.atStatementEnd()) return defineLabel(*name, {});
    if (hasColon && looksLikeLabel(*name)) return rejectSharedLine(*name);
    return parseAssignment(*name, hasColon) && expectLineEnd();
  }

  // `ret (add x, 1)`, and not the label `ret(x: i32):`.
  bool atNestedOperand() const {
    return reader_.followedBy("(") && opNamed(reader_.text()) && !reader_.lineEndsWith(":");
  }

  /// Reports the label, and leaves the instruction after it to be read as the next line.
  bool rejectSharedLine(Span label) {
    function_.hasBrokenLines = true;
    reader_.fail(reader_.token().span, "a label stands on a line of its own");
    return defineLabel(label, {});
  }

  bool parseLabelWithParameters(Span name) {
    if (!reader_.followedBy(":") && !reader_.lineEndsWith(":")) {
      const std::string_view word = reader_.textOf(name);
      return reader_.fail(name, "no operation is called " + inQuotes(word), hintForCall(word));
    }
    Slice parameters;
    const bool parsed = parseParameters(parameters) && reader_.expect(":", "after the label's parameters");
    function_.hasBrokenLabel = function_.hasBrokenLabel || !parsed;
    return defineLabel(name, parameters) && parsed;
  }

  bool defineLabel(Span name, Slice parameters) {
    const LabelId id = scope_.labelAt(name);
    Label& label = function_.labels[id];
    if (label.isDefined) {
      return reader_.fail(
          name, fmt::format("the label {} is already defined, on line {}", inQuotes(label.name), label.line.number));
    }
    label = {label.name, name, true, reader_.line(), static_cast<uint32_t>(function_.statements.size()), parameters};
    function_.labelsInOrder.push_back(id);
    return true;
  }

  bool parseOwnParameters() {
    isInHeader_ = true;
    const bool parsed = parseParameters(function_.parameters);
    isInHeader_ = false;
    return parsed;
  }

  bool parseParameters(Slice& parameters) {
    const size_t first = function_.parameterPool.size();
    const bool parsed = reader_.readList(")", [&] { return parseParameter(first); });
    parameters = Slice::since(first, function_.parameterPool);
    return parsed;
  }

  bool parseParameter(size_t list) {
    if (isInHeader_ && function_.isVariadic) return reader_.unexpected("')'", "'...' comes last");
    if (isInHeader_ && reader_.acceptEllipsis()) {
      function_.isVariadic = true;
      return true;
    }
    const std::optional<Span> name = reader_.expectName("a parameter's name");
    if (!name) return false;
    const Assignee parameter = {scope_.variableAt(*name), *name};
    noteAssignment(parameter.variable);
    lastParameterList_.resize(function_.variables.size(), SIZE_MAX);
    if (std::exchange(lastParameterList_[parameter.variable], list) == list) {
      return reader_.fail(*name, "two parameters are called " + inQuotes(reader_.textOf(*name)));
    }
    if (function_.variables[parameter.variable].isStackArray) return rejectAssignmentOfArray(*name);
    function_.parameterPool.push_back(parameter);
    if (!reader_.accept(":")) return rejectParameter(*name);
    if (const std::optional<ShapeId> shape = isInHeader_ ? reader_.acceptStruct() : std::nullopt) {
      function_.variables[parameter.variable].holdStructs(*shape, reader_.shapes());
      return true;
    }
    return parseStatedType(parameter) && parseRegisterRequest(reader_, function_, parameter.variable);
  }

  // `int n` as in C, or `n int` as in Go.
  bool rejectParameter(Span first) {
    std::string_view name = reader_.textOf(first);
    std::string_view type = reader_.at(TokenKind::Name) ? reader_.text() : "i32";
    if (typeMeantBy(name) && reader_.at(TokenKind::Name)) std::swap(name, type);
    if (typeMeantBy(name) || name == "void") name = "n";
    if (typeMeantBy(type)) type = nameOf(*typeMeantBy(type));
    const std::string hint = "as in " + inQuotes(fmt::format("{}: {}", name, type));
    if (reader_.text() == "*")
      return reader_.fail(reader_.token().span, "a pointer is written 'p: ptr'",
                          "an array that knows its length is passed as 'a: i32[]'");
    return reader_.unexpected("':' and the parameter's type", hint);
  }

  bool parseStatedType(const Assignee& assignee) {
    const std::optional<Type> type = reader_.expectType();
    if (!type) return false;
    Variable& variable = function_.variables[assignee.variable];
    if (variable.type != Type::None && variable.type != *type && !variable.isStackArray) {
      return reader_.fail(
          reader_.lastTaken(),
          fmt::format("{} is already stated to be {}", inQuotes(variable.name), reader_.nameOf(variable.type)),
          "a variable has one type in its function");
    }
    variable.type = *type;
    variable.isStated = true;
    return true;
  }

  void noteAssignment(VariableId id) {
    Variable& variable = function_.variables[id];
    variable.isReassigned = std::exchange(variable.isAssigned, true);
  }

  bool parseAssignment(Span name, bool statesType) {
    const Assignee result = {scope_.variableAt(name), name};
    noteAssignment(result.variable);
    const ShapeId shape = statesType ? reader_.acceptStruct().value_or(kNo<ShapeId>) : kNo<ShapeId>;
    const bool isStruct = shape != kNo<ShapeId>;
    if (statesType && !isStruct && !parseStatedType(result)) return false;
    if (!parseRegisterRequest(reader_, function_, result.variable) || !reader_.expect("=", "and a value")) return false;
    if (isStruct && !reader_.atWord("call")) return rejectStatedStruct(name, shape);
    if (!parseStatement(body_, result)) return false;
    Variable& variable = function_.variables[result.variable];
    if (isStruct) variable.holdStructs(shape, reader_.shapes());
    if (variable.isStackArray && variable.isReassigned) return rejectAssignmentOfArray(name);
    return !variable.isStackArray || !statesType || isStruct ||
           reader_.fail(name, "an array takes its type from 'slot', so none is stated");
  }

  bool rejectStatedStruct(Span name, ShapeId shape) {
    const std::string slot = fmt::format("{} = slot {}", reader_.textOf(name), reader_.shapes()[shape].name);
    return reader_.fail(name, "only a call can give a whole struct",
                        "write " + inQuotes(slot) + ", and fill it by 'write' or 'copy'");
  }

  /// Whether `name:` is followed by an instruction, and not by a mistyped type.
  bool looksLikeLabel(Span name) {
    if (findWord(reader_.text(), kNamesOfTypesThat<isRaw>) || reader_.classNamed(reader_.text())) return false;
    if (reader_.shapes().structNamed(reader_.text()) != kNo<ShapeId>) return false;
    if (typeMeantBy(reader_.text()) && !scope_.hasVariable(reader_.text())) return false;
    if (opNamed(reader_.text()) || scope_.hasLabel(reader_.textOf(name))) return true;
    const std::string_view word = reader_.text();
    const bool resemblesType = word.find_first_of("0123456789") != std::string_view::npos || word.size() > 2;
    return scope_.hasVariable(word) || (!resemblesType && reader_.at(TokenKind::Name));
  }

  bool rejectAssignmentOfArray(Span name) {
    return reader_.fail(name, inQuotes(reader_.textOf(name)) + " is a stack array, so only its 'slot' may assign it");
  }

  Reader& reader_;
  Function function_;
  Scope scope_;
  Body body_;
  bool isInHeader_ = false;
  int openBraces_ = 0;
  bool wasOpened_ = true;
  std::vector<uint32_t> brokenLines_;            // where each starts
  IdMap<VariableId, size_t> lastParameterList_;  // by where it starts in the pool
};

}  // namespace

Function parseFunction(Reader& reader) { return FunctionParser(reader).parse(); }

}  // namespace spillway::sir
