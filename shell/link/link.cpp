#include "shell/link/link.h"

#include <memory>

#include "shell/flags/usual.h"
#include "shell/io/input.h"
#include "shell/io/sharing.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

struct LinkRequest {
  std::string input;
  Intake intake;
  std::vector<program::Override> overrides;
  LinkBase base;
  bool json = false;
};

// The text is not compiled: a program with an error is worth sharing too.
ExitStatus printLink(const LinkRequest& request) {
  Result<Input> input = readInput(request.input, request.intake, request.overrides);
  if (!input) return refuse(input.error());
  const Result<std::string> text = linkToShare(std::move(input->content), request.base.address());
  if (!text) return refuse(text.error());
  if (request.json) {
    printJson([&](JsonWriter& json) { json.object([&] { json.member("link", *text); }); });
  } else {
    print(*text + '\n');
  }
  return ExitStatus::Success;
}

std::vector<Flag> flagsOf(LinkRequest& request) {
  return {
      flag::json(request.json),       flag::input(request.input), flag::base(request.base),
      flag::language(request.intake), flag::with(request.intake), flag::set(request.overrides),
  };
}

}  // namespace

Command linkCommand() {
  const auto request = std::make_shared<LinkRequest>();
  return {.name = "link",
          .summary = "Print a playground link that holds the input",
          .examples = {"spillway link sum.sir --set regs=4 --base https://example.org/spillway/"},
          .flags = flagsOf(*request),
          .run = [request] { return printLink(*request); }};
}

}  // namespace spillway::shell
