#include "core/engines/parameters.h"

#include <fmt/format.h>

namespace spillway {

std::vector<Parameter> parametersOf(const program::Function& function, const std::vector<bool>& areLent) {
  std::vector<Parameter> parameters;
  for (const program::Assignee& own : function.ownParameters()) {
    const program::Variable& variable = function.variables[own.variable];
    parameters.push_back({variable.name, variable.type, variable.sourceType});
  }
  for (size_t i = 0; function.isUntyped() && i < areLent.size(); ++i)
    parameters.push_back({fmt::format("arg{}", i + 1), areLent[i] ? Type::Ptr : Type::I64});
  return parameters;
}

std::vector<Parameter> parametersOf(const program::Function& function, const Call& call) {
  std::vector<bool> areLent(call.arguments.size());
  for (const LentArray& array : call.arrays) areLent[array.word] = true;
  return parametersOf(function, areLent);
}

Prototype prototypeOf(const program::Function& function, const Call& call) {
  Prototype prototype = function.prototype();
  if (!function.isUntyped()) return prototype;
  for (const Parameter& parameter : parametersOf(function, call)) prototype.parameters.push_back({parameter.type});
  return prototype;
}

std::string hintAtTypes(const program::Function& function) {
  if (!function.isUntyped()) return "";
  return fmt::format("its types are i64 unless a comment states them, like '#: func {}(a: i32) -> i32' (';:' in NASM)",
                     function.name);
}

}  // namespace spillway
