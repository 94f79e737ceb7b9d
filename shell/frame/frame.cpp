#include "shell/frame/frame.h"

#include <memory>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/frame/replay.h"
#include "shell/flags/usual.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

struct FrameRequest {
  std::optional<std::string> file;
  bool json = false;  // it prints nothing else anyway
};

ExitStatus replayFrames(const FrameRequest& request) {
  const std::string path = request.file.value_or("-");
  const Result<std::string> text = readText(path);
  if (!text) return refuse(text.error());
  ExitStatus status = ExitStatus::Success;
  std::string_view rest = *text;
  for (uint32_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = takeLine(rest);
    if (trimmed(line).empty()) continue;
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

std::vector<Flag> flagsOf(FrameRequest& request) {
  return {
      flag::json(request.json),
      flag::text("FILE", "The lines to replay (default: standard input)", request.file),
  };
}

}  // namespace

Command frameCommand() {
  const auto request = std::make_shared<FrameRequest>();
  return {
      .name = "frame",
      .summary = "Replay frame-map operations, a JSON object a line",
      .examples =
          {R"(echo '{"cfg":{"word":8,"align":16,"ret":8,"minOut":0,"maxFrame":4096},"ops":[["spill","DWORD"],["finish"]]}' | spillway frame)"},
      .flags = flagsOf(*request),
      .run = [request] { return replayFrames(*request); }};
}

}  // namespace spillway::shell
