#include "web/model/call_text.h"

#include "core/meta/lanes.h"
#include "web/model/words.h"

namespace spillway::web {

Result<Call> parseCallText(const Compilation& compilation, std::string_view text) {
  text = trimmed(text);
  const size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return Failure{"write a call, such as f(1, 2)"};
  const std::string_view arguments = text.substr(open + 1, text.size() - open - 2);
  return parseCall(compilation, trimmed(text.substr(0, open)), splitAtCommas(arguments));
}

std::string proposeCall(const Compilation& compilation) {
  const source::Program& program = compilation.program();
  if (!program.tests.empty()) return describe(compilation, callOf(program.tests.front()));
  if (program.functions.empty()) return "";
  const source::Function& first = program.functions[FunctionId{}];
  size_t count = 0;
  for (const source::Assignee& parameter : first.ownParameters()) count += wordCountOf(first.typeOf(parameter));
  return describe(compilation, Call{FunctionId{}, std::vector<uint64_t>(count)});
}

}  // namespace spillway::web
