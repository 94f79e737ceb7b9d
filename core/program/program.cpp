#include "core/program/program.h"

#include "core/base/words.h"

namespace spillway::program {

std::optional<FunctionId> Program::functionNamed(std::string_view name) const {
  for (const FunctionId id : functions.ids()) {
    if (functions[id].name == name) return id;
  }
  return std::nullopt;
}

std::string Program::describeMissingFunction(std::string_view name) const {
  Suggestion suggestion(name);
  for (const Function& function : functions) suggestion.consider(function.name);
  std::string hint = suggestion.hint();
  if (hint.empty() && opNamed(name)) hint = "it is an operation, so it takes neither 'call' nor parentheses";
  return "no function is called " + inQuotes(name) + (hint.empty() ? "" : "; ") + hint;
}

}  // namespace spillway::program
