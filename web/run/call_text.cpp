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
  const program::Function& first = program.functions[FunctionId{}];
  size_t count = 0;
  for (const program::Assignee& parameter : first.ownParameters()) count += wordCountOf(first.typeOf(parameter));
  return describe(compilation, Call{FunctionId{}, std::vector<uint64_t>(count)});
}

}  // namespace spillway::web
