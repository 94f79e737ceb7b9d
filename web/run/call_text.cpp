#include "web/run/call_text.h"

#include "core/meta/lanes.h"

namespace spillway::web {

std::string proposeCall(const front::CompiledSource& compilation) {
  const program::Program& program = compilation.program();
  if (!compilation.claims().tests.empty()) return describe(compilation, compilation.claims().tests.front().call);
  if (program.functions.empty()) return "";
  const program::Function& first = program.functions[FunctionId{}];
  size_t count = 0;
  for (const program::Assignee& parameter : first.ownParameters()) count += wordCountOf(first.typeOf(parameter));
  return describe(compilation, Call{FunctionId{}, std::vector<uint64_t>(count)});
}

}  // namespace spillway::web
