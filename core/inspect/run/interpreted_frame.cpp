#include "core/inspect/run/interpreted_frame.h"

#include <algorithm>

#include "core/program/assignments.h"

namespace spillway::inspect {
namespace {

/// The operand stack is a list of words. Only a guard has one, and its operands say what the words are.
void addOperands(std::span<const uint64_t> words, const program::Statement& guard, const program::Function& function,
                 std::vector<InterpretedValue>& values) {
  if (words.empty()) return;
  for (const auto operands : {function.operandsOf(guard), function.argumentsOf(function.targetsOf(guard)[0])}) {
    for (const program::Operand& operand : operands)
      values.push_back({FramePart::Operand, {operand.type, takeValue(words, operand.type)}, operand.variable});
  }
}

InterpretedValue thrownAt(const program::Statement& statement, const program::Function& function, uint64_t exception) {
  if (statement.op != Op::Throw) return {FramePart::Exception, {Type::Object, {exception}}};
  const program::Operand& thrown = function.operandsOf(statement)[0];
  return {FramePart::Exception, {thrown.type, {exception}}, thrown.variable};
}

// One of a fixed length has its place even before it is made.
void addGuestSlots(const interp::Interpreter::FrameView& view, const RunState& state, size_t depth,
                   std::vector<InterpretedValue>& values) {
  if (view.guestSlots.empty()) return;
  const program::Function& function = state.functionOf(depth);
  const IdMap<VariableId, program::Assigned> assigned = program::assignedBefore(function, view.statement);
  for (const auto& [id, slot] : view.guestSlots) {
    program::Variable made = function.variables[id];
    made.length = static_cast<uint32_t>(std::min<uint64_t>(slot.length, INT32_MAX));
    Value array = Value::ofArray(made);
    if (assigned[id] == program::Assigned::Always && state.machine().memory().read(slot.address, array.elements))
      values.push_back({FramePart::Array, std::move(array), id, slot.address});
  }
}

}  // namespace

std::vector<InterpretedValue> interpretersValuesIn(const RunState& state, size_t depth) {
  const interp::Interpreter& interpreter = *state.machine().vm().interpreter();
  const uint32_t number = state.frames()[depth].number;
  const interp::Interpreter::FrameView view = interpreter.frameAt(number);
  const program::Function& function = state.functionOf(depth);
  const program::Statement& statement = function.statements[view.statement];

  std::vector<InterpretedValue> values;
  for (const auto& [id, bits] : view.locals)
    values.push_back({FramePart::Local, {function.variables[id].type, bits}, id});
  for (const auto& [id, elements] : view.arrays) {
    Value array = Value::ofArray(function.variables[id]);
    std::copy_n(elements.begin(), array.elements.size(), array.elements.begin());
    values.push_back({FramePart::Array, std::move(array), id});
  }
  addGuestSlots(view, state, depth, values);
  addOperands(view.stack, statement, function, values);
  if (interpreter.exception() && number + 1 == interpreter.depth())
    values.push_back(thrownAt(statement, function, *interpreter.exception()));
  for (const uint64_t owner : view.locks) values.push_back({FramePart::Lock, {Type::Object, {owner}}});
  return values;
}

}  // namespace spillway::inspect
