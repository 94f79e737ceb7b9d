

#include "core/course/lesson.h"
#include "shell/commands/commands.h"
#include "shell/input.h"
#include "shell/terminal.h"

namespace spillway::shell {

// The text is not compiled: a program with an error is worth sharing too.
ExitStatus link(const Request& request) {
  Result<Input> input = readInput(request.inputs[0], request.overrides);
  if (!input) return refuse(input.error());
  const size_t wholeSize = input->content.source.size();
  input->content.source = course::withoutSolution(input->content.source);
  if (input->content.source.size() < wholeSize) printError("The link leaves out the lesson's solution.\n");
  const Result<std::string> text = writeLink(input->content, request.linkBase());
  if (!text) return refuse(text.error());
  if (request.json) {
    printJson([&](JsonWriter& json) { json.object([&] { json.member("link", *text); }); });
  } else {
    print(*text + '\n');
  }
  return ExitStatus::Success;
}

}  // namespace spillway::shell
