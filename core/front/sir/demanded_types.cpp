#include "core/front/sir/demanded_types.h"

#include <array>

#include "core/front/sir/globals.h"
#include "core/front/sir/inference.h"

namespace spillway::sir {
namespace {

Type typeOfLabelArgument(uint32_t operand, const Statement& statement, const Function& function) {
  for (const Target& target : function.targetsOf(statement)) {
    const std::span<const Assignee> parameters = function.parametersOf(function.labels[target.label]);
    const uint32_t place = operand - target.arguments.first;
    if (place < target.arguments.count && place < parameters.size()) return function.typeOf(parameters[place]);
  }
  return Type::None;
}

Type typeOfCallOperand(uint32_t operand, const Statement& call) {
  const uint32_t place = operand - call.arguments().first;
  if (place >= call.arguments().count) return Type::Ptr;
  if (call.callee == nullptr || place >= call.callee->prototype.parameters.size()) return Type::None;
  return call.callee->prototype.parameters[place].type;
}

Type typeOfArithmeticOperand(uint32_t operand, const Statement& statement, const Function& function) {
  const Slice sharing = operandsSharingType(statement);
  if (infoOf(statement.op).signature == Signature::Conversion || operand - sharing.first >= sharing.count)
    return Type::None;
  for (const Operand& other : sharing.of(function.operandPool)) {
    const Variable* variable = function.variableOf(other);
    if (variable != nullptr && variable->type != Type::None) return variable->type;
  }
  const bool keepsType = infoOf(statement.op).signature != Signature::Special && !givesTruth(statement.op);
  return keepsType ? function.typeOf(statement.result) : Type::None;
}

}  // namespace

Type typeDemandedOf(uint32_t operand, const Statement& statement, const Function& function, const Tree& tree) {
  using enum Type;
  const uint32_t place = operand - statement.operands.first;
  if (place >= statement.operands.count) return typeOfLabelArgument(operand, statement, function);
  const auto among = [&](const std::array<Type, 3>& types) { return types[place]; };
  const Operand& first = function.operandsOf(statement)[0];
  switch (statement.op) {
    case Op::Call:
    case Op::Tail:
      return typeOfCallOperand(operand, statement);
    case Op::Ret:
      return function.resultType;
    case Op::Offset:
      return among({Ptr, I64, None});
    case Op::Read:
    case Op::Write:
      return among({Ptr, typePointedAtBy(first, function, tree), None});
    case Op::CopyBytes:
      return among({Ptr, Ptr, I64});
    case Op::Fill:
      return among({Ptr, I8, I64});
    case Op::VaStart:
    case Op::VaArg:
      return Ptr;
    case Op::Load:
    case Op::Store:
    case Op::Set:
    case Op::New:
      return among({None, I32, typeAccessedBy(statement, function, tree)});
    case Op::Splat:
      return laneTypeOf(function.typeOf(statement.result));
    case Op::Insert:
      return among({None, None, first.isVariable() ? laneTypeOf(function.variableOf(first)->type) : None});
    case Op::Bitcast:
      return isPointer(function.typeOf(statement.result)) ? I64 : None;
    default:
      return isArithmetic(statement.op) || statement.op == Op::Copy
                 ? typeOfArithmeticOperand(operand, statement, function)
                 : None;
  }
}

Type typePointedAtBy(const Operand& address, const Function& function, const Tree& tree) {
  const Variable* variable = function.variableOf(address);
  if (variable == nullptr || variable->isStackArray || variable->shape == kNo<ShapeId>) return Type::None;
  return tree.shapes[variable->shape].value;
}

Type typeAccessedBy(const Statement& access, const Function& function, const Tree& tree) {
  const std::span<const Operand> operands = function.operandsOf(access);
  const Variable* holder = function.variableOf(operands[0]);
  if (holder == nullptr) return Type::None;
  if (access.op == Op::Load || access.op == Op::Store) {
    if (holder->isStackArray) return holder->type;
    return isArray(holder->type) ? elementOf(holder->type) : Type::None;
  }
  const Field* field =
      isClass(holder->type) ? tree.classOf(holder->type).fieldNamed(operands[1].span.of(tree.text)) : nullptr;
  return field != nullptr ? field->type : Type::None;
}

}  // namespace spillway::sir
