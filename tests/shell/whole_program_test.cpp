#include <string>

#include "core/engines/run.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;

constexpr const char* kEcho = R"(func main(argc: i32, argv: ptr) -> i32 {
  last: ptr = read (offset argv, (mul (sub argc, 1), 8))
  call printf("%s?", last)
  c = call getchar()
  br (eq c, 't'), broken
  br (eq c, 'x'), out
  call fputs("done\n", (ptr: read (addr stderr)))
  ret (add argc, 256)
out:
  call exit(77)
broken:
  trap
}
func reverse(a: ptr, b: i16[]) {
  x: i32 = read a
  write a, (i32: read (offset a, 4))
  write (offset a, 4), x
  store b, 0, 9
}
)";

class WholeProgram : public CommandLine, public testing::WithParamInterface<Engine> {
 protected:
  void SetUp() override {
    if (GetParam() == Engine::Native && hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << "this CPU cannot run it";
    scratch.write("echo.sir", kEcho);
  }

  std::string command(const std::string& rest = "") const {
    return fmt::format("spillway run echo.sir --engine {} {}", nameOf(GetParam()), rest);
  }
};

TEST_P(WholeProgram, HasItsArgumentsStreamsAndStatus) {
  const Finished plain = sh("echo a | " + command("-- one --json"));
  EXPECT_EQ(plain.status, 3);
  EXPECT_EQ(plain.out + plain.err, "--json?done\n");

  const Finished exited = sh("echo x | " + command("--json"));
  EXPECT_EQ(exited.status, 77);
  EXPECT_EQ(exited.json()["status"], "returned");
  EXPECT_EQ(exited.json()["value"], "77");
  EXPECT_EQ(exited.json()["output"], "echo.sir?");
  EXPECT_EQ(exited.json()["steps"].is_number(), GetParam() == Engine::Stepper);

  const Finished trapped = sh("echo t | " + command());
  EXPECT_EQ(trapped.status, 125);
  EXPECT_THAT(trapped.err, HasSubstr("trapped user on line 12"));
}

// The answer is only given once the question has been seen, so without that it would get the end of its input.
TEST_P(WholeProgram, ShowsItsQuestionBeforeItWaitsForTheAnswer) {
  const std::string answer = "{ timeout 60 head -c 4 >/dev/null && echo x; }";
  EXPECT_EQ(sh(fmt::format("mkfifo said; {} <said | {} >said", answer, command("-- why"))).status, 77);
}

TEST_P(WholeProgram, EndsQuietlyOnceNobodyReadsIt) {
  scratch.write("echo.sir", "func main() {\nagain:\n  print 1\n  jump again\n}\n");
  const Finished result = sh(fmt::format("{{ {}; echo $? >&2; }} | head -n 1", command()));
  EXPECT_EQ(result.out + result.err, "1\n125\n");
}

TEST_P(WholeProgram, IsNotWhatANamedFunctionRuns) {
  const Finished result = sh(command("reverse -- 'i32[1, -2]' 'i16[0]'"));
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "a is now i32[-2, 1]\nb is now i16[9]\n");
}

INSTANTIATE_TEST_SUITE_P(On, WholeProgram, testing::Values(Engine::Interpreter, Engine::Stepper, Engine::Native));

TEST_F(CommandLine, KeepsItsOwnFailuresApartFromAProgramsStatus) {
  scratch.write("bad.sir", "func main( {\n");
  for (const char* input : {"a.sir", "bad.sir", "missing.sir"})
    EXPECT_EQ(sh(fmt::format("spillway run {}", input)).status, 125);
  EXPECT_THAT(sh("spillway run a.sir").err, HasSubstr("FUNC is required"));
  EXPECT_EQ(sh("spillway run --engine interp -- a.sir divide 7 2").out, "3\n");
  EXPECT_EQ(sh("spillway run a.sir --engine interp -- divide 7 2").out, "3\n");
}

}  // namespace
}  // namespace spillway
