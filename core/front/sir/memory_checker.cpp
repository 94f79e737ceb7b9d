
#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/sir/demanded_types.h"
#include "core/front/sir/literals.h"
#include "core/front/sir/type_checker.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

/// An access moves one element, or a vector of them.
Type accessedAs(Type wanted, Type element) { return laneTypeOf(wanted) == element ? wanted : element; }

}  // namespace

void TypeChecker::checkArrayAccess(const Statement& statement, std::span<Operand> operands) {
  if (statement.op == Op::Len && operands[0].span.of(text_) == kNull) {
    read(operands[0], arrayOf(Type::I8));
    return checkResult(statement, Type::I32);
  }
  const Type element = elementTypeOf(operands[0]);
  if (element == Type::None) return;
  if (statement.op == Op::Len) return checkResult(statement, Type::I32);
  demand(operands[1], Type::I32, "an index");
  if (statement.op == Op::Load) return checkResult(statement, accessedAs(function_.typeOf(statement.result), element));
  Operand& stored = operands[2];
  const Type own = isLiteralVector(stored) ? vectorOf(element, lanesOf(stored.span, text_).size()) : stored.type;
  demand(stored, accessedAs(own, element), "the array's element");
}

Type TypeChecker::elementTypeOf(const Operand& array) {
  if (array.isVariable() && (array.type == Type::None || function_.variables[array.variable].isStackArray))
    return array.type;
  if (isArray(array.type)) return elementOf(array.type);
  rejectHolder(array, "is not an array",
               isPointer(array.type) ? "a ptr has 'offset', 'read' and 'write'"
                                     : "one is made like 'a = new i32[n]' or 'buf = slot i32[8]'");
  return Type::None;
}

void TypeChecker::rejectHolder(const Operand& holder, std::string_view complaint, std::string_view hint) {
  const std::string_view name = holder.span.of(text_);
  if (name == kNull)
    return diagnostics_.error(holder.span, "nothing gives null a type here", "assign it first, as in 'p: Node = null'");
  diagnostics_.error(holder.span, fmt::format("{} {}", inQuotes(name), complaint), hint);
}

void TypeChecker::checkFieldAccess(const Statement& statement, std::span<Operand> operands) {
  const Operand& object = operands[0];
  if (isPointer(object.type) || standsForAddress(object))
    return rejectHolder(object, "is no object",
                        "a struct's field is read like 'x = read p, Point.x', and written by 'write'");
  if (object.isVariable() && !isValue(object)) return;
  if (!isClass(object.type)) {
    return rejectHolder(
        object, "has no fields",
        isArray(object.type) ? "an array has 'load', 'store' and 'len'" : "only an object of a class has");
  }
  const Class& declared = tree_.classOf(object.type);
  const Field* field = declared.fieldNamed(operands[1].span.of(text_));
  if (field == nullptr) return rejectField(declared, operands[1].span);
  operands[1].type = field->type;
  operands[1].bits = field - declared.fields.data();
  if (statement.op == Op::Get) return checkResult(statement, field->type);
  demand(operands[2], field->type, "the field");
}

void TypeChecker::rejectField(const Class& declared, Span name) {
  if (!declared.isWhole) return;
  Suggestion suggestion(name.of(text_));
  for (const Field& field : declared.fields) suggestion.consider(field.name);
  diagnostics_.error(name, fmt::format("{} has no field called {}", inQuotes(declared.name), inQuotes(name.of(text_))),
                     suggestion.hint());
}

void TypeChecker::checkRawAccess(const Statement& statement, std::span<Operand> operands) {
  const Op op = statement.op;
  demand(operands[0], Type::Ptr, "an address");
  if (op == Op::Read) return checkRead(statement, operands[0]);
  if (op == Op::Write) return checkWrite(operands[0], operands[1]);
  if (op == Op::Offset) checkResult(statement, Type::Ptr);
  if (op == Op::CopyBytes) demand(operands[1], Type::Ptr, "an address");
  if (op == Op::Fill) demand(operands[1], Type::I8, "a byte");
  Operand& bytes = operands.back();
  bytes.isLiteral() ? read(bytes, Type::I64) : demandInteger(bytes, "a number of bytes");
}

void TypeChecker::checkRead(const Statement& statement, const Operand& address) {
  if (!checkFieldIsValue(address)) return;
  const Type field = typePointedAtBy(address, function_, tree_);
  if (field != Type::None) return checkResult(statement, field);
  demandRaw(function_.typeOf(statement.result), statement.result.span);
}

void TypeChecker::checkWrite(const Operand& address, Operand& value) {
  if (!checkFieldIsValue(address)) return;
  const Type field = typePointedAtBy(address, function_, tree_);
  if (field != Type::None) return demand(value, field, "the field");
  if (value.isVariable() && !isValue(value)) return;
  typeByItself(value);
  demandRaw(value.type, value.span);
}

// An array's first element or a vector of them may be meant, but a whole struct is no value.
bool TypeChecker::checkFieldIsValue(const Operand& address) {
  const Variable* variable = function_.variableOf(address);
  if (variable == nullptr || variable->isStackArray || variable->shape == kNo<ShapeId>) return true;
  if (!tree_.shapes[variable->shape].isStruct()) return true;
  diagnostics_.error(address.span, "this field is a struct, which no variable can hold",
                     "name one of its own fields, as in 'Line.from.x', or 'copy' it");
  return false;
}

void TypeChecker::demandRaw(Type type, Span place) {
  if (!isReference(type)) return;
  diagnostics_.error(place, "raw memory cannot hold references", "the collector would not find them there");
}

void TypeChecker::checkLifetime(const Statement& statement, std::span<Operand> operands) {
  if (statement.op == Op::LeaveUnset && isReference(function_.typeOf(statement.result)))
    diagnostics_.error(statement.span, "a reference cannot be unset, since the collector follows it", "write null");
  if (operands.empty()) return;
  if (statement.op == Op::Slot) return demandInteger(operands[0], "a length");
  const Variable* slot = function_.variableOf(operands[0]);
  if (slot != nullptr && (slot->isStackArray || slot->type == Type::None)) return;
  diagnostics_.error(operands[0].span, inQuotes(operands[0].span.of(text_)) + " is no slot",
                     isPointer(operands[0].type) ? "what 'malloc' gave is given back by 'call free(p)'" : "");
}

}  // namespace spillway::sir
