#include "core/ssa/catcher_printer.h"

#include <vector>

#include <fmt/format.h>

namespace spillway::ssa {

std::string CatcherPrinter::wrap(FunctionId callee, std::span<const Type> classes) {
  if (carrier_.empty()) carrier_ = unusedName();
  std::string name(program_.functions[callee].name);
  for (const Type caught : classes) {
    carried_.insert(caught);
    const auto [wrapper, isNew] = wrappers_.try_emplace({name, caught});
    if (isNew) wrapper->second = printWrapper(program_.functions[callee], name, caught);
    name = wrapper->second;
  }
  return name;
}

std::string CatcherPrinter::printWrapper(const program::Function& callee, const std::string& wrapped, Type caught) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (const program::Assignee& parameter : callee.ownParameters()) {
    arguments.push_back(fmt::format("a{}", arguments.size()));
    parameters.push_back(fmt::format("{}: {}", arguments.back(), program_.nameOf(callee.typeOf(parameter))));
  }
  const bool hasResult = callee.resultType != Type::None;
  std::string name = unusedName();
  text_ += fmt::format("func {}({}){} {{\n", name, fmt::join(parameters, ", "),
                       hasResult ? " -> " + program_.nameOf(callee.resultType) : "");
  text_ += fmt::format("  {}call {}({}) catch caught\n  ret{}\n", hasResult ? "result = " : "", wrapped,
                       fmt::join(arguments, ", "), hasResult ? " result" : "");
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
