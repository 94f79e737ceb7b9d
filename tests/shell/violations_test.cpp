#include <string>

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;

class Violations : public CommandLine {
 protected:
  Violations() {
    scratch.write("main.s",
                  ".globl main\nmain:\n  push %rax\n  call getchar\n  call show\n  call show\n  pop %rcx\n"
                  "  mov $3, %eax\n  ret\n#: test main() reads \"a\" prints \"aa\"\n");
    scratch.write("show.asm",
                  "global show\nextern putchar\nshow:\n  cmp eax, 'a'\n  jne .done\n  inc rbx\n.done:\n"
                  "  push rax\n  mov edi, eax\n  call putchar\n  pop rcx\n  ret\n");
  }
};

TEST_F(Violations, AreListedOnceEachWhileTheRunGoesOn) {
  for (const std::string engine : {"--engine stepper", ""}) {
    const Finished finished = sh("echo a | spillway run main.s --with show.asm --json " + engine);
    EXPECT_EQ(finished.status, 3);
    const nlohmann::json run = finished.json();
    EXPECT_EQ(run["output"], "aa");
    ASSERT_EQ(run["violations"].size(), 1U) << engine;
    const nlohmann::json& violation = run["violations"][0];
    EXPECT_EQ(violation["rule"], "callee_saved");
    EXPECT_EQ(violation["file"], "show.asm");
    EXPECT_EQ(violation["line"], 12);
    EXPECT_THAT(violation["message"].get<std::string>(), HasSubstr("'inc rbx' on line 6 of show.asm"));
  }
  EXPECT_EQ(sh("echo b | spillway run main.s --with show.asm --json").json()["violations"], nlohmann::json::array());
}

TEST_F(Violations, AreSaidOnStandardErrorAndFailATest) {
  const Finished run = sh("echo a | spillway run main.s --with show.asm");
  EXPECT_EQ(run.out, "aa");
  EXPECT_THAT(run.err, HasSubstr("show.asm:12: callee_saved: show returns with rbx changed"));
  const Finished test = sh("spillway test main.s --with show.asm");
  EXPECT_EQ(test.status, 1);
  EXPECT_THAT(test.out, HasSubstr("breaks the rule callee_saved on line 12 of show.asm"));
}

}  // namespace
}  // namespace spillway
