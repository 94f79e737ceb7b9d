#include "web/run/call_text.h"

#include "core/engines/call_text.h"
#include "core/meta/lanes.h"

namespace spillway::web {

std::string proposeCall(const front::CompiledSource& compilation) {
  const program::Program& program = compilation.program();
  if (!compilation.claims().tests.empty()) return callTextOf(compilation, compilation.claims().tests.front().call);
  if (program.functions.empty()) return "";
  const std::optional<FunctionId> entry = entryOf(program);
  if (entry && program.functions[*entry].isUntyped()) return describe(compilation, Call{*entry});
  if (const Result<Call> whole = callOfProgram(compilation, "program", {})) return describe(compilation, *whole);
  const FunctionId chosen = entry.value_or(FunctionId{});
  const program::Function& callee = program.functions[chosen];
  size_t count = 0;
  for (const program::Assignee& parameter : callee.ownParameters()) count += wordCountOf(callee.typeOf(parameter));
  return describe(compilation, Call{chosen, std::vector<uint64_t>(count)});
}

}  // namespace spillway::web
