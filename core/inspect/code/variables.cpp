#include "core/inspect/code/variables.h"

#include <map>
#include <string_view>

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
  const IdMap<FrameId, SourceFrame>& frames = compilation.describe(function).locations.frames;
  for (const SourceFrame& frame : frames) {
    const auto& written = program.functions[frame.function].variables;
    for (const VariableId id : written.ids()) {
      const NamedType type = {written[id].type, program.typeNameOf(written[id])};
      variables.add({{frame.localFor(id), written[id].name}, type, frame.function, id});
    }
  }
  if (frames.size() > 1) tellNamesakesApart(variables, function, program);
  return variables;
}

}  // namespace spillway::inspect
