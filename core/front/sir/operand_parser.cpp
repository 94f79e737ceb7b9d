#include "core/front/sir/operand_parser.h"

#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/front/sir/literals.h"
#include "core/front/sir/shape_parser.h"
#include "core/front/sir/statement_parser.h"
#include "core/ir/literal.h"

namespace spillway::sir {

OperandParser::OperandParser(Body& body, Statement& statement)
    : body_(body), reader_(body.reader), statement_(statement), first_(body.pending.size()) {
  statement_.targets.first = static_cast<uint32_t>(body.function.targetPool.size());
}

bool OperandParser::parseOperand() {
  const Span span = reader_.token().span;
  if (reader_.at(TokenKind::Name) && reader_.text() != kNull) {
    add({.is = Operand::Is::Variable, .variable = body_.scope.variableAt(span), .span = span});
  } else if (reader_.at(TokenKind::Number) || reader_.at(TokenKind::Name)) {
    add({.is = Operand::Is::Literal, .span = span});
  } else if (reader_.at("[")) {
    return parseVectorLiteral(reader_, body_.pending.emplace_back().span);
  } else if (reader_.at("(")) {
    return parseParenthesised();
  } else {
    return reader_.at(TokenKind::String) ? parseString() : reader_.unexpected("a variable or a number");
  }
  reader_.take();
  return true;
}

bool OperandParser::parseField() {
  const std::optional<Span> name = reader_.expectName("the name of a field");
  if (name) add({.is = Operand::Is::Field, .span = *name});
  return name.has_value();
}

bool OperandParser::parseString() {
  std::optional<std::string> text = reader_.expectString("text");
  if (!text) return false;
  std::vector<std::string>& pool = body_.function.strings;
  add({.is = Operand::Is::String, .type = Type::Ptr, .span = reader_.lastTaken(), .bits = pool.size()});
  pool.push_back(std::move(*text));
  return true;
}

bool OperandParser::parseParenthesised() {
  const Span opening = reader_.take();
  if (body_.depth == limits::kNesting) {
    return reader_.fail(opening, fmt::format("operands may be nested at most {} deep", limits::kNesting),
                        "assign the inner ones to variables");
  }
  if (reader_.atWord("sizeof")) return parseSize(opening);
  ++body_.depth;
  const bool parsed = parseTemporary(opening);
  --body_.depth;
  return parsed;
}

bool OperandParser::parseSize(Span opening) {
  reader_.take();
  Operand size;
  if (!parseSizeOperand(reader_, size) || !reader_.expect(")", "after the type")) return false;
  size.span = opening.through(reader_.lastTaken());
  add(size);
  return true;
}

bool OperandParser::parseTemporary(Span opening) {
  const bool statesType = reader_.followedBy(":");
  if (!statesType && (!opNamed(reader_.text()) || reader_.followedBy(")") || reader_.followedBy(",")))
    return reader_.fail(opening, "parentheses hold an instruction, as in '(add a, 1)'", "other operands stand bare");
  const std::optional<PassedType> stated = statesType ? reader_.expectPassedType() : PassedType{};
  if (!stated || (statesType && !reader_.expect(":", "after the type"))) return false;

  Function& function = body_.function;
  const VariableId temporary = body_.scope.temporaryAt(opening);
  const bool isCall = reader_.atWord("call");
  if (!parseStatement(body_, {temporary, opening}) || !reader_.expect(")", "after the instruction")) return false;
  const Span whole = opening.through(reader_.lastTaken());
  function.statements.back().result.span = whole;
  Variable& variable = function.variables[temporary];
  variable.isStated = statesType;
  if (stated->isAggregate() && isCall) {
    variable.holdStructs(reader_.shapes().named()[stated->aggregate], reader_.shapes());
  } else if (statesType) {
    variable.type = stated->type;
    variable.aggregate = stated->aggregate;
  }
  add({.is = Operand::Is::Variable, .variable = temporary, .span = whole});
  return true;
}

bool OperandParser::parseLabel() {
  const std::optional<Span> name = reader_.expectName("a label");
  if (!name) return false;
  body_.function.targetPool.push_back({body_.scope.labelAt(*name), *name, {}});
  ++statement_.targets.count;
  return true;
}

bool OperandParser::parseTarget() {
  if (!parseLabel()) return false;
  const uint32_t before = count();
  if (reader_.accept("(") && !reader_.readList(")", [&] { return parseOperand(); })) return false;
  body_.function.targetPool.back().arguments = {before, count() - before};
  argumentCount_ += count() - before;
  return true;
}

Operand OperandParser::takeLast() {
  const Operand last = body_.pending.back();
  body_.pending.pop_back();
  return last;
}

void OperandParser::nestFirstTwo(Op op) {
  const Operand first = body_.pending[first_];
  const Operand second = body_.pending[first_ + 1];
  const Span both = first.span.through(second.span);
  const VariableId temporary = body_.scope.temporaryAt(first.span);
  body_.pending.erase(body_.pending.begin() + static_cast<ptrdiff_t>(first_));
  body_.pending[first_] = {.is = Operand::Is::Variable, .variable = temporary, .span = both};

  Statement statement = {.op = op, .line = statement_.line, .span = second.span, .result = {temporary, both}};
  OperandParser inner(body_, statement);
  inner.add(first);
  inner.add(second);
  inner.finish();
}

void OperandParser::finish() {
  Function& function = body_.function;
  const auto start = static_cast<uint32_t>(function.operandPool.size());
  for (size_t i = first_; i < body_.pending.size(); ++i) function.operandPool.push_back(body_.pending[i]);
  statement_.operands = {start, count() - argumentCount_};
  for (Target& target : statement_.targets.of(function.targetPool)) target.arguments.first += start;
  function.statements.push_back(statement_);
}

bool parseSizeOperand(Reader& reader, Operand& size) {
  const Span start = reader.token().span;
  const std::optional<StatedShape> stated = parseShape(reader);
  if (!stated) return false;
  size = {.isMeasure = true, .span = start.through(reader.lastTaken()), .bits = reader.shapes()[stated->shape].size};
  return !stated->lacksLength || reader.fail(size.span, "this array needs a length");
}

}  // namespace spillway::sir
