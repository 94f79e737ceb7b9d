#include <array>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>

#include "shell/commands/commands.h"
#include "shell/input.h"
#include "shell/server/server.h"
#include "shell/terminal.h"

extern char** environ;

namespace spillway::shell {
namespace {

#ifdef __APPLE__
constexpr bool kIsMac = true;
#else
constexpr bool kIsMac = false;
#endif

/// It is no error if there is no desktop, or nothing on it to open an address with.
void openBrowser(std::string address) {
  if (!kIsMac && std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  std::string opener = kIsMac ? "open" : "xdg-open";
  const std::array<char*, 3> arguments = {opener.data(), address.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, fileno(stdout), "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, opener.c_str(), &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

/// The input's fragment, or nothing without an input.
Result<std::string> fragmentFor(const Request& request) {
  if (request.inputs.empty())
    return request.overrides.empty() ? Result(std::string()) : Failure{"--set needs an INPUT to be written into"};
  const Result<Input> input = readInput(request.inputs[0], request.overrides);
  return input ? writeLink(input->content, "") : input.failure();
}

}  // namespace

ExitStatus serve(const Request& request) {
  const Result<std::string> fragment = fragmentFor(request);
  if (!fragment) return refuse(fragment.error());
  std::error_code ignored;
  if (!std::filesystem::exists(std::filesystem::path(request.site) / "index.html", ignored)) {
    return refuse(fmt::format(
        "there is no playground in '{}'; build it with ./dev build, or name its folder with --site", request.site));
  }
  Server server(request.site, request.base);
  if (!server.bind(request.port.value_or(kUsualPort)) && (request.port || !server.bind(0))) {
    return refuse(
        fmt::format("cannot listen on port {}; --port 0 picks a free one", request.port.value_or(kUsualPort)));
  }
  const std::string address = server.address() + *fragment;
  if (request.json) {
    printJson([&](JsonWriter& json) { json.object([&] { json.member("address", address); }); });
  } else {
    print(address + '\n');
  }
  printError("Serving the playground to this machine only. Ctrl-C stops it.\n");
  if (request.opensBrowser) openBrowser(address);
  server.run();
  return ExitStatus::Success;
}

}  // namespace spillway::shell
