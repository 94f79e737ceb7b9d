#include "core/inspect/code/variables.h"

#include <map>
#include <string_view>

#include "core/compile/stages.h"

namespace spillway::inspect {
namespace {

void tellNamesakesApart(Variables& variables, FunctionId own, const program::Program& program) {
  std::map<std::string_view, FunctionId> soleUsers;
  for (const VariableReport& variable : variables) {
    FunctionId& user = soleUsers.try_emplace(variable.name, variable.function).first->second;
    if (user != variable.function) user = kNo<FunctionId>;
  }
  for (VariableReport& variable : variables) {
    if (variable.function != own && soleUsers[variable.name] != variable.function)
      variable.inlinedFrom = program.functions[variable.function].name;
  }
}

}  // namespace

Variables variablesOf(const Compilation& compilation, FunctionId function) {
  const program::Program& program = compilation.program();
  Variables variables;
  for (const ssa::Variable& each : compilation.stagesOf(function).stages->optimised.variables) {
    const program::Variable& variable = program.functions[each.function].variables[each.original];
    variables.add({{idAt<VariableId>(variables.size()), std::string(variable.name)},
                   {variable.type, program.typeNameOf(variable)},
                   each.function,
                   each.original});
  }
  if (variables.size() > program.functions[function].variables.size()) tellNamesakesApart(variables, function, program);
  return variables;
}

}  // namespace spillway::inspect
