#include "core/ssa/catcher_printer.h"

#include <vector>

#include <fmt/format.h>

namespace spillway::ssa {

// A wrapper takes all of a call's operands as plain values, a pointer that it goes through first.
WrittenCall CatcherPrinter::wrap(WrittenCall call, std::span<const Type> classes) {
  if (carrier_.empty()) carrier_ = unusedName();
  for (const Type caught : classes) {
    carried_.insert(caught);
    WrittenCall outer = {.prototype = {.result = {call.prototype.valueType()}}};
    const auto handOn = [&](std::string& operand, Type type) {
      outer.prototype.parameters.push_back({type});
      outer.operands.push_back(std::exchange(operand, fmt::format("a{}", outer.operands.size())));
    };
    if (call.isThroughPointer) handOn(call.callee, Type::Ptr);
    for (size_t i = 0; i < call.operands.size(); ++i)
      handOn(call.operands[i], i < call.prototype.argumentCount() ? call.prototype.argument(i).type : Type::Ptr);
    const std::string inner = call.text(program_);
    const auto [wrapper, isNew] = wrappers_.try_emplace({program_.nameOf(outer.prototype) + inner, caught});
    if (isNew) wrapper->second = printWrapper(outer.prototype, inner, caught);
    outer.callee = wrapper->second;
    call = std::move(outer);
  }
  return call;
}

std::string CatcherPrinter::printWrapper(const Prototype& own, const std::string& call, Type caught) {
  std::vector<std::string> parameters;
  for (const PassedType& passed : own.parameters)
    parameters.push_back(fmt::format("a{}: {}", parameters.size(), program_.nameOf(passed)));
  const bool hasResult = own.result.type != Type::None;
  const std::string result = hasResult ? program_.nameOf(own.result) : "";
  std::string name = unusedName();
  text_ += fmt::format("func {}({}){} {{\n", name, fmt::join(parameters, ", "), hasResult ? " -> " + result : "");
  text_ += fmt::format("  {}call {} catch caught\n  ret{}\n", hasResult ? "result: " + result + " = " : "", call,
                       hasResult ? " result" : "");
  text_ += fmt::format("caught(e: {}):\n  carrier = new {}\n  set carrier, {}, e\n  throw carrier\n}}\n",
                       program_.nameOf(caught), carrier_, fieldFor(caught));
  return name;
}

// What is made up for one function differs from what is for another, since the name starts with that function's.
std::string CatcherPrinter::unusedName() {
  if (programsNames_.empty()) {
    for (const program::Function& function : program_.functions) programsNames_.insert(function.name);
    for (const program::Class& declared : program_.classes) programsNames_.insert(declared.name);
  }
  while (true) {
    std::string name = fmt::format("{}.catch{}", function_, nextNumber_++);
    if (!programsNames_.contains(name)) return name;
  }
}

std::string CatcherPrinter::finish() const {
  if (carried_.empty()) return "";
  std::vector<std::string> fields;
  for (const Type caught : carried_) fields.push_back(fmt::format("{}: {}", fieldFor(caught), program_.nameOf(caught)));
  return fmt::format(
      "; What follows is not compiled: it spells out the calls in {} that have several handlers.\nclass {} {{ {} "
      "}}\n{}",
      function_, carrier_, fmt::join(fields, ", "), text_);
}

}  // namespace spillway::ssa
