#include "shell/serve/serve.h"

#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "shell/flags/usual.h"
#include "shell/io/input.h"
#include "shell/io/sharing.h"
#include "shell/io/terminal.h"
#include "shell/serve/browser.h"
#include "shell/serve/server.h"
#include "shell/system/program_folder.h"

namespace spillway::shell {
namespace {

std::string siteBesideProgram() {
  const std::filesystem::path built = programFolder().parent_path() / "site";
  const std::filesystem::path installed = (programFolder() / SPILLWAY_INSTALLED_SITE).lexically_normal();
  std::error_code error;
  return std::filesystem::exists(installed, error) ? installed : built;
}

struct ServeRequest {
  std::optional<std::string> input;
  Intake intake;
  std::vector<program::Override> overrides;
  std::optional<int> port;
  std::string site = siteBesideProgram();
  LinkBase base;
  bool opensNoBrowser = false;
  bool json = false;
};

/// The input's fragment, or nothing without an input.
Result<std::string> fragmentFor(const ServeRequest& request) {
  if (!request.input)
    return request.overrides.empty() ? Result(std::string()) : Failure{"--set needs an INPUT to be written into"};
  const Result<Input> input = readInput(*request.input, request.intake, request.overrides);
  return input ? linkToShare(input->content, "") : input.failure();
}

// A browser keeps drafts by port. The next ones are tried in order, so that those made meanwhile can be found again.
bool bindNearUsualPort(Server& server) {
  constexpr int kPortsToTry = 10;
  for (int port = kUsualPort; port < kUsualPort + kPortsToTry; ++port) {
    if (server.bind(port)) return true;
  }
  return server.bind(0);
}

void explainOtherPort(int port) {
  printError(fmt::format(
      "spillway: note: port {0} is taken, so this is port {1}, and the browser keeps each port's drafts apart.\n"
      "Your earlier drafts are safe at http://127.0.0.1:{0}/. Open that if another 'spillway serve' has the port,\n"
      "or else free the port and start again. 'spillway serve --port {1}' will bring back those that you make here.\n",
      kUsualPort, port));
}

ExitStatus serve(const ServeRequest& request) {
  const Result<std::string> fragment = fragmentFor(request);
  if (!fragment) return refuse(fragment.error());
  std::error_code ignored;
  if (!std::filesystem::exists(std::filesystem::path(request.site) / "index.html", ignored)) {
    return refuse(fmt::format(
        "there is no playground in '{}'; build it with ./dev build, or name its folder with --site", request.site));
  }
  Server server(request.site, request.base.published);
  if (request.port ? !server.bind(*request.port) : !bindNearUsualPort(server)) {
    return refuse(
        fmt::format("cannot listen on port {}; --port 0 picks a free one", request.port.value_or(kUsualPort)));
  }
  const std::string address = server.address() + *fragment;
  if (request.json) {
    printJson([&](JsonWriter& json) { json.object([&] { json.member("address", address); }); });
  } else {
    print(address + '\n');
  }
  if (isOutputLost()) return ExitStatus::Failed;
  if (!request.port && server.port() != kUsualPort) explainOtherPort(server.port());
  printError("Serving the playground to this machine only. Ctrl-C stops it.\n");
  if (!request.opensNoBrowser) openBrowser(server.ticketTo(address));
  server.run();
  return ExitStatus::Success;
}

Flag portFlag(std::optional<int>& port) {
  const auto take = [&port](uint64_t given) -> std::optional<Failure> {
    if (given > UINT16_MAX) return Failure{fmt::format("--port is at most {}, not {}", UINT16_MAX, given)};
    port = static_cast<int>(given);
    return std::nullopt;
  };
  return flag::number("--port", fmt::format("0 picks a free one (default: {}, or else the next)", kUsualPort), 0, take);
}

std::vector<Flag> flagsOf(ServeRequest& request) {
  return {
      flag::json(request.json),
      flag::optionalInput(request.input),
      portFlag(request.port),
      flag::toggle("--no-open", "Do not open a browser", request.opensNoBrowser),
      flag::path("--site", "The built site (default: ../site, from this program)", request.site).showing("DIR"),
      flag::base(request.base),
      flag::language(request.intake),
      flag::with(request.intake),
      flag::set(request.overrides),
  };
}

}  // namespace

Command serveCommand() {
  const auto request = std::make_shared<ServeRequest>();
  return {.name = "serve",
          .summary = "Serve the playground to this machine",
          .examples = {"spillway serve", "spillway serve sum.sir --port 0 --no-open"},
          .flags = flagsOf(*request),
          .run = [request] { return serve(*request); }};
}

}  // namespace spillway::shell
