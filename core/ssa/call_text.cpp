#include "core/ssa/call_text.h"

#include <iterator>

#include <fmt/format.h>

#include "core/meta/library.h"

namespace spillway::ssa {

std::string WrittenCall::text(const program::Program& program) const {
  const auto typed = [&](size_t index, const PassedType& passed, bool isDeclared) {
    return passed.isAggregate() && !isDeclared ? fmt::format("({}: {})", program.nameOf(passed), operands[index])
                                               : operands[index];
  };
  const size_t count = prototype.argumentCount();
  std::vector<std::string> arguments;
  for (size_t i = 0; i < count; ++i)
    arguments.push_back(typed(i, prototype.argument(i), !isThroughPointer && i < prototype.parameters.size()));
  if (isThroughPointer && prototype.isVariadic)
    arguments.insert(arguments.begin() + std::ssize(prototype.parameters), "...");
  const std::string into = operands.size() > count ? " into " + typed(count, prototype.result, !isThroughPointer) : "";
  return fmt::format("{}{}({}){}", isThroughPointer ? "*" : "", callee, fmt::join(arguments, ", "), into);
}

bool isDeclaredAs(Symbol callee, const Prototype& prototype, const program::Program& program) {
  Prototype declared;
  if (callee.is() == Symbol::Is::Function) {
    declared = program.functions[callee.function()].prototype();
  } else if (callee.is() == Symbol::Is::Library && symbolOf(LibraryId{callee.index()}).isFunction) {
    const LibrarySymbol& function = symbolOf(LibraryId{callee.index()});
    declared = {.result = {function.result}, .isVariadic = function.isVariadic};
    for (const Type type : function.parameters) declared.parameters.push_back({type});
  } else {
    return false;
  }
  declared.extras = prototype.extras;
  return declared == prototype;
}

std::string aggregateVaArgText(std::string_view list, std::string_view destination, PrototypeId prototype,
                               const program::Program& program) {
  return fmt::format("va_arg {} into ({}: {})", list, program.nameOf(program.prototypes[prototype].result),
                     destination);
}

}  // namespace spillway::ssa
