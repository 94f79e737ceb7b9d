#include <fmt/format.h>

#include "shell/commands/commands.h"
#include "shell/input.h"
#include "shell/terminal.h"

namespace spillway::shell {

// The text is not compiled: a program with an error is worth sharing too.
ExitStatus link(const Request& request) {
  const Result<Input> input = readInput(request.inputs[0], request.overrides);
  if (!input) return refuse(input.error());
  const std::string base = request.base.empty() ? fmt::format("http://127.0.0.1:{}/", kUsualPort) : request.base;
  const Result<std::string> text = writeLink(input->content, base);
  if (!text) return refuse(text.error());
  if (request.json) {
    printJson([&](JsonWriter& json) { json.object([&] { json.member("link", *text); }); });
  } else {
    print(*text + '\n');
  }
  return ExitStatus::Success;
}

}  // namespace spillway::shell
