#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/frame/replay.h"
#include "shell/commands/commands.h"
#include "shell/input.h"
#include "shell/terminal.h"

namespace spillway::shell {

ExitStatus frame(const Request& request) {
  const std::string path = request.inputs.empty() ? "-" : request.inputs[0];
  const Result<std::string> text = readText(path);
  if (!text) return refuse(text.error());
  ExitStatus status = ExitStatus::Success;
  std::string_view rest = *text;
  for (uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = takeLine(rest);
    if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
    if (const Result<std::string> replayed = replayFrame(line)) {
      print(*replayed + '\n');
    } else {
      printError(fmt::format("{}:{}:1: {} {}\n{}", path == "-" ? "<stdin>" : printable(path), number,
                             painted("error:", Colour::Red, stderr), replayed.error(), quoteLine(line, {})));
      status = ExitStatus::BadInput;
    }
  }
  return status;
}

}  // namespace spillway::shell
