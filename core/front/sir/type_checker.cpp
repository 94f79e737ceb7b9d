#include "core/front/sir/type_checker.h"

#include <unordered_set>

#include <fmt/format.h>

#include "core/front/sir/inference.h"
#include "core/front/sir/literals.h"
#include "core/ir/literal.h"
#include "core/program/problems.h"

namespace spillway::sir {
namespace {

std::string conversionHint(Type from, Type to) {
  if (isPointer(to) && isReference(from)) return "the collector moves objects, so no ptr can be made to one";
  if (isPointer(from) && isScalar(to)) return "'read' gives what it points at";
  if (isVector(to) && from == laneTypeOf(to)) return "'splat' puts it into every lane";
  if (isVector(from) && isVector(to) && laneCountOf(from) == laneCountOf(to))
    return conversionHint(laneTypeOf(from), laneTypeOf(to));
  if (!isScalar(from) || !isScalar(to)) return converts(Op::Bitcast, from, to) ? "'bitcast' keeps its bits" : "";
  std::string_view how = "fconv";
  if (isInteger(from) && isInteger(to)) how = sizeOf(from) < sizeOf(to) ? "sext or zext" : "narrow";
  if (isInteger(from) && isFloat(to)) how = "itof or utof";
  if (isFloat(from) && isInteger(to)) how = "ftoi or ftou";
  return fmt::format("convert it with {}", how);
}

std::string_view likelyTypeFor(Op op) {
  if (op == Op::Copy || op == Op::Select) return "Node";
  if (op == Op::Read || op == Op::Call || op == Op::VaArg || op == Op::LeaveUnset) return "i32";
  if (isVectorOp(op)) return op == Op::Extract || op == Op::Sum ? "i32" : "i32x4";
  if (op == Op::Itof || op == Op::Utof || op == Op::Fconv) return "f64";
  return op == Op::Narrow || op == Op::NarrowSat || op == Op::NarrowUsat ? "i8" : "i64";
}

}  // namespace

void TypeChecker::run() {
  for (Operand& operand : function_.operandPool) {
    if (operand.isVariable()) operand.type = function_.variables[operand.variable].type;
  }
  const std::span<Statement> statements = std::span(function_.statements).first(function_.statements.size() - 1);
  for (Statement& statement : statements) {
    if (!diagnostics_.full()) check(statement);
  }
  reportMismatches(mismatches_, function_, text_, diagnostics_);
}

void TypeChecker::check(const Statement& statement) {
  const std::span<Operand> operands = statement.operands.of(function_.operandPool);
  for (const Target& target : function_.targetsOf(statement)) checkTarget(statement, target);
  switch (statement.op) {
    case Op::Addr:
      return checkResult(statement, Type::Ptr);
    case Op::Slot:
    case Op::Release:
    case Op::LeaveUnset:
      return checkLifetime(statement, operands);
    case Op::Offset:
    case Op::Read:
    case Op::Write:
    case Op::CopyBytes:
    case Op::Fill:
      return checkRawAccess(statement, operands);
    case Op::VaStart:
    case Op::VaArg:
      return checkVariadicAccess(statement, operands);
    case Op::Jump:
    case Op::Trap:
    case Op::Collect:
    case Op::Deopt:
    case Op::Unlock:
      return;
    case Op::New:
      if (operands.size() > 1) demand(operands[1], Type::I32, "a length");
      return checkResult(statement, operands[0].type);
    case Op::Get:
    case Op::Set:
      return checkFieldAccess(statement, operands);
    case Op::Locked:
      checkResult(statement, Type::I32);
      [[fallthrough]];
    case Op::Lock:
    case Op::Throw:
      return demandReference(operands[0], statement.op);
    case Op::Load:
    case Op::Store:
    case Op::Len:
      return checkArrayAccess(statement, operands);
    case Op::Splat:
      return checkSplat(statement, operands[0]);
    case Op::Extract:
    case Op::Insert:
    case Op::Shuffle:
    case Op::Sum:
      return checkLaneOperation(statement, operands);
    case Op::Signs:
    case Op::LowHalf:
    case Op::HighHalf:
    case Op::Concat:
      return checkReshaping(statement, operands);
    case Op::Call:
    case Op::Tail:
      return checkCall(statement, operands);
    case Op::Print:
      return checkPrint(operands);
    case Op::Br:
    case Op::Guard:
      return demandInteger(operands[0], "a condition");
    case Op::Switch:
      return checkSwitch(operands);
    case Op::Ret:
      return checkReturn(statement, operands);
    default:
      break;
  }
  if (infoOf(statement.op).signature == Signature::Conversion) return checkConversion(statement, operands[0]);
  checkArithmetic(statement, operands);
}

void TypeChecker::checkSwitch(std::span<Operand> operands) {
  demandInteger(operands[0], "the number of a case");
  if (!isInteger(operands[0].type)) return;
  std::unordered_set<uint64_t> seen;
  for (Operand& key : operands.subspan(1)) {
    read(key, operands[0].type);
    if (key.type == Type::None || seen.insert(key.bits).second) continue;
    diagnostics_.error(key.span, fmt::format("this switch has the key {} already", literalText(key.bits, key.type)));
  }
}

void TypeChecker::checkTarget(const Statement& statement, const Target& target) {
  const Label& label = function_.labels[target.label];
  if (!label.isDefined || function_.hasBrokenLabel) return;
  if (statement.op == Op::Switch && label.parameters.count > 0) {
    return diagnostics_.error(target.span, inQuotes(label.name) + " has parameters, which a switch cannot pass");
  }
  if (isCall(statement.op)) return checkHandler(target, label);
  const std::span<const Assignee> parameters = function_.parametersOf(label);
  const std::span<Operand> arguments = target.arguments.of(function_.operandPool);
  if (parameters.size() != arguments.size()) {
    return diagnostics_.error(target.span,
                              program::describeArgumentCount(label.name, parameters.size(), arguments.size()));
  }
  for (size_t i = 0; i < parameters.size(); ++i) demand(arguments[i], function_.typeOf(parameters[i]), "the parameter");
}

void TypeChecker::checkPrint(std::span<Operand> items) {
  for (Operand& item : items) {
    if (item.span.of(text_).starts_with('\'')) {
      diagnostics_.error(item.span, "a string is written in double quotes", "a character is only a number");
      continue;
    }
    if (item.isLiteral()) read(item, isLiteralVector(item) ? Type::I32 : defaultTypeOf({&item, 1}, text_));
    if (item.isLiteral()) warnIfReadAsNegative(item);
    if ((item.isLiteral() || (item.isVariable() && isValue(item))) && !isScalar(item.type) && item.type != Type::None) {
      diagnostics_.error(item.span,
                         fmt::format("{} is {}, but 'print' takes numbers and strings", inQuotes(item.span.of(text_)),
                                     written(item.type)),
                         isPointer(item.type) ? "'call puts(p)' prints a string, and printf's %p an address" : "");
    }
  }
}

void TypeChecker::checkResult(const Statement& statement, Type type, VariableId giver) {
  const Variable& variable = function_.variables[statement.result.variable];
  if (variable.type == type || variable.type == Type::None) return;
  if (variable.isTemporary()) {
    return diagnostics_.error(
        statement.result.span,
        fmt::format("this gives {}, but {} is needed here", written(type), written(variable.type)),
        conversionHint(type, variable.type));
  }
  const Mistake mistake = {statement.result.span,
                           fmt::format("{} is {}, but this gives {}", inQuotes(statement.result.span.of(text_)),
                                       written(variable.type), written(type)),
                           "a variable has one type in its function"};
  mismatches_.push_back({mistake, {variable.type, statement.result.variable}, {type, giver}});
}

void TypeChecker::demand(Operand& operand, Type type, std::string_view role, VariableId giver) {
  if (type == Type::None) return;
  if (operand.isLiteral()) return read(operand, type);
  if (isPointer(type) && standsForAddress(operand)) return;
  if (!isValue(operand) || operand.type == type) return;
  const Mistake mistake = {operand.span,
                           fmt::format("{} is {}, but {} is {}", inQuotes(operand.span.of(text_)),
                                       written(operand.type), role, written(type)),
                           conversionHint(operand.type, type)};
  mismatches_.push_back({mistake, {operand.type, operand.variable}, {type, giver}});
}

void TypeChecker::demandInteger(Operand& operand, std::string_view role) {
  if (operand.isLiteral())
    return read(operand, defaultTypeOf({&operand, 1}, text_) == Type::I64 ? Type::I64 : Type::I32);
  if (!isValue(operand) || isInteger(operand.type)) return;
  diagnostics_.error(
      operand.span,
      fmt::format("{} is {}, but {} must be an integer", inQuotes(operand.span.of(text_)), written(operand.type), role),
      isReference(operand.type) || isPointer(operand.type) ? "compare it first, as in 'c = ne p, null'" : "");
}

void TypeChecker::demandReference(Operand& operand, Op op) {
  if (operand.isLiteral()) return read(operand, Type::Object);
  if (!isValue(operand) || isReference(operand.type)) return;
  diagnostics_.error(operand.span, fmt::format("{} is {}, but '{}' needs an object", inQuotes(operand.span.of(text_)),
                                               written(operand.type), nameOf(op)));
}

void TypeChecker::typeByItself(Operand& operand) {
  if (operand.isLiteral()) {
    const Type type = defaultTypeOf({&operand, 1}, text_);
    return type == Type::None ? rejectUntypedVector(operand) : read(operand, type == Type::Object ? Type::Ptr : type);
  }
  if (standsForAddress(operand)) {
    operand.type = Type::Ptr;
  } else if (!isValue(operand)) {
    operand.type = Type::None;
  }
}

bool TypeChecker::standsForAddress(const Operand& operand) const {
  return operand.isVariable() && function_.variables[operand.variable].holdsStructs();
}

void TypeChecker::read(Operand& literal, Type type) { readLiteral(literal, type, function_, text_, diagnostics_); }

std::string TypeChecker::written(Type type) const { return tree_.nameOf(type); }

bool TypeChecker::isValue(const Operand& operand) {
  if (!operand.isVariable()) return true;
  const Variable& variable = function_.variables[operand.variable];
  if (variable.isStackArray) {
    diagnostics_.error(
        operand.span,
        inQuotes(operand.span.of(text_)) + (variable.holdsStructs() ? " is a struct's slot" : " is a stack array"),
        variable.holdsStructs()
            ? "'read' gives a field of it, and 'copy' copies it"
            : fmt::format("only load, store and len can use it, and its address is '(addr {})'", variable.name));
  }
  return !variable.isStackArray && variable.type != Type::None;
}

void demandStatedType(const Statement& statement, std::string_view text, Diagnostics& diagnostics) {
  const std::string_view name = statement.result.span.of(text);
  const std::string_view example = likelyTypeFor(statement.op);
  const std::string stated = name.starts_with('(') ? fmt::format("({}: {} ...)", example, statement.span.of(text))
                                                   : fmt::format("{}: {} = ...", name, example);
  diagnostics.error(statement.result.span, fmt::format("nothing gives {} a type", inQuotes(name)),
                    "state it, as in " + inQuotes(stated));
}

void checkAllTypesKnown(const Function& function, std::string_view text, Diagnostics& diagnostics) {
  for (const Statement& statement : function.statements) {
    if (statement.result.exists() && function.typeOf(statement.result) == Type::None)
      return demandStatedType(statement, text, diagnostics);
  }
}

}  // namespace spillway::sir
