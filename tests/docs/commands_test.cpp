// The commands that the manual shows are run, in the order of their page and in one folder, and must print what it
// shows.
//
//   ```sir NAME   is saved as that file.
//   ```console    has commands after `$ `, each with its output, in which `…` stands for any part of a line. One that
//   is
//                 meant to fail is followed by `$ echo $?`.
//   ```sh         is not run. Outside the reference, a comment before it says why: <!-- not run: … -->

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fnmatch.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "tests/docs/page.h"
#include "tests/shell/command_line.h"

namespace spillway::docs {
namespace {

struct ShownCommand {
  std::string line;
  std::string output;
};

std::vector<ShownCommand> commandsIn(std::string_view session) {
  std::vector<ShownCommand> commands;
  for (const std::string_view line : linesOf(session)) {
    if (line.starts_with("$ ") || commands.empty()) {
      commands.push_back({std::string(withoutLeading(line, "$ ")), ""});
    } else {
      commands.back().output += fmt::format("{}\n", line);
    }
  }
  return commands;
}

bool isAsShown(const std::string& printed, std::string_view shown) {
  constexpr std::string_view kAnything = "…";
  // With as many lines in both, no `*` can stand for a line's end.
  if (linesOf(printed).size() != linesOf(shown).size()) return false;
  std::string pattern;
  while (!shown.empty()) {
    const bool isAnything = shown.starts_with(kAnything);
    pattern += isAnything ? "*" : std::string{'\\', shown[0]};
    shown.remove_prefix(isAnything ? kAnything.size() : 1);
  }
  return fnmatch(pattern.c_str(), printed.c_str(), 0) == 0;
}

class ManualCommands : public CommandLineOnCpu {
 protected:
  /// Gives all that has not gone as the page says.
  std::vector<std::string> follow(const Page& page) {
    std::vector<std::string> faults;
    for (const Fence& fence : page.fences) {
      if (!fence.file.empty()) scratch.write(fence.file, fence.text);
      if (fence.language == "console") runSession(commandsIn(fence.text), faults);
    }
    return faults;
  }

  size_t commandCount = 0;

 private:
  void runSession(const std::vector<ShownCommand>& commands, std::vector<std::string>& faults) {
    int status = 0;
    for (size_t index = 0; index < commands.size(); ++index) {
      const ShownCommand& command = commands[index];
      const Finished finished = sh(fmt::format("(exit {}); {{ {}\n}} 2>&1", status, command.line));
      status = finished.status;
      const bool mayFail = index + 1 < commands.size() && commands[index + 1].line == "echo $?";
      if (!isAsShown(finished.out, command.output) || (status != 0 && !mayFail))
        faults.push_back(fmt::format("$ {}\n{}exit status {}", command.line, finished.out, status));
      ++commandCount;
    }
  }
};

Page pageCalled(const std::string& name) {
  return parsePage(contentOf(std::filesystem::path(SPILLWAY_SOURCE_DIR) / name));
}

TEST_F(ManualCommands, PrintWhatIsShown) {
  for (const std::string& name : allPages()) {
    ASSERT_EQ(sh("rm -rf ./*").status, 0);
    commandCount = 0;
    for (const std::string& fault : follow(pageCalled(name))) ADD_FAILURE() << name << ":\n" << fault;
    if (name == "docs/tutorial.md" || name.starts_with("docs/guides/")) {
      EXPECT_GT(commandCount, 0U) << name;
    }
  }
}

TEST_F(ManualCommands, ThoseThatAreNotRunSayWhy) {
  for (const std::string& name : allPages()) {
    if (name.starts_with("docs/reference/")) continue;
    for (const Fence& fence : pageCalled(name).fences) {
      const bool mayBeCommands = fence.language.empty() || fence.language.ends_with("sh");
      EXPECT_TRUE(!mayBeCommands || fence.comment.starts_with("<!-- not run: ")) << name << ":\n" << fence.text;
    }
  }
}

TEST_F(ManualCommands, AWrongPageIsNoticed) {
  const auto faultsOf = [&](const char* session) {
    return follow(parsePage(fmt::format("```text two.txt\none\ntwo\n```\n```console\n{}```\n", session))).size();
  };
  EXPECT_EQ(faultsOf("$ cat two.txt  # both\no…\n…\n$ false\n$ echo $?\n1\n"), 0U);
  EXPECT_EQ(faultsOf("$ cat two.txt\none\nt*\n"), 1U);
  EXPECT_EQ(faultsOf("$ cat two.txt\no…\n"), 1U);
  EXPECT_EQ(faultsOf("$ cat two.txt >&2\n"), 1U);
  EXPECT_EQ(faultsOf("$ false\n"), 1U);
  EXPECT_EQ(faultsOf("$ true\n$ echo $?\n1\n"), 1U);
}

}  // namespace
}  // namespace spillway::docs
