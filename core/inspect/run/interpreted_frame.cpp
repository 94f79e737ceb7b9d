#include "core/inspect/run/interpreted_frame.h"

#include <array>

namespace spillway::inspect {
namespace {

/// The operand stack is a list of words. Only a guard has one, and its operands say what the words are.
void addOperands(std::span<const uint64_t> words, const program::Statement& guard, const program::Function& function,
                 std::vector<InterpretedValue>& values) {
  if (words.empty()) return;
  for (const auto operands : {function.operandsOf(guard), function.argumentsOf(function.targetsOf(guard)[0])}) {
    for (const program::Operand& operand : operands)
      values.push_back({FramePart::Operand, operand.type, takeValue(words, operand.type)});
  }
}

}  // namespace

std::string_view nameOf(FramePart part) {
  constexpr std::array<std::string_view, 5> kNames = {"local", "array", "operand", "thrown", "lock"};
  return kNames[static_cast<size_t>(part)];
}

std::vector<InterpretedValue> valuesIn(const interp::Interpreter& interpreter, size_t frame, size_t depth,
                                       const program::Program& program) {
  const interp::Interpreter::FrameView view = interpreter.frameAt(frame);
  const program::Function& function = program.functions[view.function];
  const auto ownerOf = [&](VariableId id) {
    return Owner{view.function, depth, id, std::string(function.variables[id].name), function.variables[id].type};
  };

  std::vector<InterpretedValue> values;
  for (const auto& [id, bits] : view.locals)
    values.push_back({FramePart::Local, function.variables[id].type, bits, ownerOf(id)});
  for (const auto& [id, elements] : view.arrays)
    values.push_back({FramePart::Array, function.variables[id].type, {}, ownerOf(id), elements});
  addOperands(view.stack, function.statements[view.statement], function, values);
  if (interpreter.exception() && frame + 1 == interpreter.depth())
    values.push_back({FramePart::Exception, Type::Object, {*interpreter.exception()}});
  for (const uint64_t owner : view.locks) values.push_back({FramePart::Lock, Type::Object, {owner}});
  return values;
}

}  // namespace spillway::inspect
