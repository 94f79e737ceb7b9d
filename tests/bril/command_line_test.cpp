#include "tests/shell/command_line.h"

#include <gmock/gmock.h>

namespace spillway {
namespace {

using testing::HasSubstr;

class BrilCommands : public CommandLine {
 protected:
  BrilCommands() {
    scratch.write("x.bril", R"(#: test main(5, true, 'é') prints "5 false é\n"
#: test negate(true) == false
#: test negate(any) like negate
@negate(b: bool): bool {
  b: bool = not b;
  ret b;
}
@main(n: int, b: bool, c: char) {
  no: bool = call @negate b;
  print n no c;
}
)");
  }
};

TEST_F(BrilCommands, RunPrintsOnlyWhatBriliDoes) {
  for (const char* words : {"main -5 true 7", "-- -5 true 7", "main -005 true \"'7'\" --engine interp"}) {
    const Finished result = sh(std::string("spillway run x.bril ") + words);
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.out, "-5 false 7\n");
  }
  EXPECT_EQ(sh("spillway run x.bril main 5 true x --engine interp --json").json()["instructions"], 4);
  EXPECT_EQ(sh("spillway run x.bril negate false").out, "true\n");
  expectRefusal("spillway run x.bril main 5 1 x", "argument 'b': a bool is true or false, not '1'");
  expectRefusal("spillway run x.bril main 5 true xy", "argument 'c': a char is one character, not 'xy'");
}

TEST_F(BrilCommands, JsonBecomesTextAsItIsRead) {
  scratch.write("x.json", R"({"functions": [{"name": "main", "args": [{"name": "n", "type": "int"}],
                                             "instrs": [{"op": "print", "args": ["n"]}]}]})");
  EXPECT_EQ(sh("cat x.json | spillway run - --lang bril main 3").out, "3\n");
  EXPECT_EQ(sh("spillway show x.json --view source").out, "@main(n: int) {\n  print n;\n}\n");
}

TEST_F(BrilCommands, ClaimsHaveBrilsLiterals) {
  EXPECT_THAT(sh("spillway test x.bril --engine stepper").out, HasSubstr("3 passed, 0 failed"));
  EXPECT_THAT(sh("sed 's/== false/== true/' x.bril | spillway test - --lang bril").out,
              testing::AllOf(HasSubstr("expected true"), HasSubstr("returned false")));
}

TEST_F(BrilCommands, ItsClaimsHoldOfItsAssemblyToo) {
  EXPECT_THAT(sh("spillway show x.bril --view gas >x.s && spillway test x.s --engine stepper").out,
              HasSubstr(" passed, 0 failed"));
}

TEST_F(BrilCommands, ATraceHasBrilsTypesAndValues) {
  const std::string trace = sh("spillway trace x.bril main 5 true é --set opt=0 --json").out;
  EXPECT_THAT(trace, testing::ContainsRegex(R"("name":"b","type":"bool"[^}]*"value":"true")"));
  EXPECT_THAT(trace, testing::ContainsRegex(R"("name":"c","type":"char"[^}]*"value":"'é'")"));
}

}  // namespace
}  // namespace spillway
