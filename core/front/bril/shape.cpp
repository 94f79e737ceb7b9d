#include "core/front/bril/shape.h"

#include <string>

#include <fmt/format.h>

namespace spillway::bril {
namespace {

size_t labelCountOf(const Instruction& instruction) {
  if (instruction.form() == Form::Phi) return instruction.arguments.size();
  if (instruction.form() == Form::Branch) return 2;
  return instruction.form() == Form::Jump ? 1 : 0;
}

/// The words that follow the operation's name, or none if all is well.
std::string complaintAbout(const Instruction& instruction) {
  const OperationInfo& operation = *instruction.operation;
  const bool isCall = operation.form == Form::Call;
  const size_t arguments = instruction.arguments.size();
  const size_t labels = labelCountOf(instruction);
  if (isCall == instruction.callee.text.empty()) return isCall ? "needs a function, with its @" : "takes no function";
  if (!isCall && operation.givesValue() != instruction.result.exists())
    return operation.givesValue() ? "needs a variable for its result" : "has no result";
  if (instruction.targets.size() != labels)
    return fmt::format("takes {}, not {}", counted(labels, "label"), instruction.targets.size());
  if (operation.arguments != OperationInfo::kAnyNumber && arguments != operation.arguments)
    return fmt::format("takes {}, not {}", counted(operation.arguments, "argument"), arguments);
  if (operation.form == Form::Return && arguments > 1)
    return fmt::format("takes at most 1 argument, not {}", arguments);
  if (operation.form == Form::Alloc && !isPointer(instruction.statedType.value_or(ValueType::Int)))
    return "gives a pointer, whose type must be stated";
  return "";
}

}  // namespace

bool checkShape(const Instruction& instruction, Diagnostics& diagnostics) {
  const std::string complaint = complaintAbout(instruction);
  if (complaint.empty()) return true;
  diagnostics.error(instruction.operationSpan, fmt::format("'{}' {}", instruction.operation->name, complaint),
                    fmt::format("write it like '{}'", instruction.operation->usage));
  return false;
}

}  // namespace spillway::bril
