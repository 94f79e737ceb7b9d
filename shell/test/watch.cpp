#include "shell/test/watch.h"

#include <chrono>
#include <filesystem>
#include <thread>

#include <fmt/format.h>

#include "shell/discovery/candidates.h"
#include "shell/discovery/snapshot_files.h"
#include "shell/io/terminal.h"
#include "shell/test/outputs.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

std::string stampOf(const std::string& path) {
  std::error_code ignored;
  return fmt::format("{} {} {}\n", path, fs::file_size(path, ignored),
                     static_cast<int64_t>(fs::last_write_time(path, ignored).time_since_epoch().count()));
}

// Looking is the one way that works on every system and file system, and with editors that save by renaming.
std::string stampOf(const TestRequest& request) {
  std::string stamp = stampOf(request.key);
  for (const std::string& file : request.intake.others) stamp += stampOf(file);
  for (const std::string& file : filesOf(request.inputs, request.sought())) {
    if (!isReportFile(file, request)) stamp += stampOf(file) + stampOf(snapshotPathFor(file));
  }
  return stamp;
}

}  // namespace

ExitStatus repeatOnChange(const TestRequest& request, const std::function<void()>& work) {
  constexpr auto kPause = std::chrono::milliseconds(200);
  while (true) {
    const std::string stamp = stampOf(request);
    work();
    if (isOutputLost()) return ExitStatus::Failed;
    printError("Watching for changes. Ctrl-C stops it.\n");
    while (stampOf(request) == stamp) std::this_thread::sleep_for(kPause);
  }
}

}  // namespace spillway::shell
