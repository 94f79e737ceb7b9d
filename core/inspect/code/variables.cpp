#include "core/inspect/code/variables.h"

#include <map>
#include <string_view>

#include "core/compile/stages.h"

namespace spillway::inspect {
namespace {

IdMap<VariableId, std::vector<Span>> mentionsIn(const program::Function& function) {
  IdMap<VariableId, std::vector<Span>> mentions(function.variables.size());
  for (const program::Assignee& parameter : function.parameterPool)
    mentions[parameter.variable].push_back(parameter.span);
  for (const program::Statement& statement : function.statements) {
    if (statement.result.exists()) mentions[statement.result.variable].push_back(statement.result.span);
  }
  for (const program::Operand& operand : function.operandPool) {
    if (operand.isVariable()) mentions[operand.variable].push_back(operand.span);
  }
  return mentions;
}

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
  std::map<FunctionId, IdMap<VariableId, std::vector<Span>>> mentions;
  for (const ssa::Variable& each : compilation.stagesOf(function).stages->optimised.variables) {
    const auto [entry, isNew] = mentions.try_emplace(each.function);
    if (isNew) entry->second = mentionsIn(program.functions[each.function]);
    const program::Variable& variable = program.functions[each.function].variables[each.original];
    variables.add({{idAt<VariableId>(variables.size()), std::string(variable.name)},
                   {variable.type, program.typeNameOf(variable)},
                   each.function,
                   each.original,
                   entry->second[each.original]});
  }
  if (variables.size() > program.functions[function].variables.size()) tellNamesakesApart(variables, function, program);
  return variables;
}

}  // namespace spillway::inspect
