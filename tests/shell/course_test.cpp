#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using Homework = CommandLine;

const std::string kKey =
    "options regs=4\nfunc twice(x: i32) -> i32 {\nx = add x, x\nret x\n}\nfunc extra() {}\ntest twice(0) == 0\ntest "
    "\"=four\" twice(2) == 4\ntest extra()\nexpect twice lacks \"rbp\"\n";

TEST_F(Homework, IsGradedByTheKeyAlone) {
  scratch.write("in/key.sir", kKey);
  scratch.write("in/ann.sir", kKey + "options frame_pointer=on\ntest missing() == oops\n");
  scratch.write("in/bo.sir", "func twice(x: i32) -> i32 {\ntest = x\nret test\n} test twice(2) == 2");
  scratch.write("in/cy.sir", "\nfunc twice( {");
  scratch.write("in/é.sir", "func twice(x: i32) -> i32 {\nl:\njump l\n}");
  scratch.write("=1+1.sir", "");
  const Finished result =
      sh("spillway link in/key.sir > in/d.links; spillway test in =1+1.sir --against in/key.sir --engine stepper "
         "--timeout 0.3 --csv "
         "g.csv");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("\nin/ann.sir        4/4\n"));
  EXPECT_THAT(result.out, HasSubstr("\nin/bo.sir         1/4  =four: expected 4, but it returned 2\n"));
  EXPECT_THAT(result.out, HasSubstr("\nin/cy.sir         0/4  twice(0) == 0: line 2: "));
  EXPECT_THAT(result.out, HasSubstr("\nin/d.links:1      4/4\n"));
  EXPECT_THAT(result.out, HasSubstr("\nin/é.sir          0/4  "));
  EXPECT_THAT(result.out, Not(HasSubstr("key.sir")));
  const std::string csv = scratch.read("g.csv");
  EXPECT_THAT(csv, StartsWith("\xef\xbb\xbfsubmission,score,out_of,\"twice(0) == 0\",\"'=four\",\"extra()\",\"twice "
                              "lacks \"\"rbp\"\"\",first_failure\r\n\"in/ann.sir\",4,4,1,1,1,1,\"\"\r\n"));
  EXPECT_THAT(csv, HasSubstr("\r\n\"'=1+1.sir\",0,4,0,0,0,0,"));
  EXPECT_EQ(sh("spillway test in/bo.sir --against in/key.sir --json").json()["grades"][0]["score"], 1);
}

TEST_F(Homework, NeedsAKeyWithClaims) {
  scratch.write("key.sir", "func f() {}");
  expectRefusal("spillway test a.sir --against key.sir", "the key has no");
  expectRefusal("spillway test a.sir --against absent.sir", "cannot read");
  expectRefusal("spillway test a.sir --csv g.csv", "requires --against");
}

std::string lessonWith(const std::string& start, const std::string& solution) {
  return ";; lesson: One\r\nfunc one() -> i32 {\r\n  ret " + start + "\r\n}\r\ntest one() == 1\r\n;; solution:\r\n" +
         solution;
}

TEST_F(Homework, WarnsOfALinkThatGivesTheSolutionAway) {
  scratch.write("l.sir", lessonWith("0", ";; - ret 0\r\n;; + ret 1"));
  EXPECT_EQ(sh("spillway link l.sir").err, "The link leaves out the lesson's solution.\n");
  scratch.write("l.sir", lessonWith("1", ";; - ret 0\r\n;; + ret 1"));
  EXPECT_THAT(sh("spillway link l.sir").err, StartsWith("spillway: warning: "));
}

TEST_F(Homework, SaysThatOnlyAnExerciseLineKeepsASolutionBack) {
  scratch.write("k.sir", "func one() -> i32 {\nret 1\n}\ntest one() == 1 hidden\n");
  EXPECT_THAT(sh("spillway link k.sir").err, HasSubstr("no 'exercise' line"));
}

TEST_F(Homework, KeepsALessonsSecretsOutOfTheLinksOfAFailure) {
  scratch.write("l.sir",
                ";; lesson: T\nfunc model() -> i32 {\nret 1\n}\ntest one() like model hidden\n"
                "func one() -> i32 {\nret 0\n}\ntest one() == 1\n;; solution:\n;; - ret 0\n;; + ret 1\n");
  const auto repeating = [&](const std::string& line) {
    return sh("spillway test - --engine stepper --filter :" + line + ": < l.sir | sed -n 's/^  repeat: //p' | sh").out;
  };
  EXPECT_THAT(repeating("9"), HasSubstr(":5: failed [stepper] one() == 1"));
  EXPECT_THAT(repeating("5"), HasSubstr("but model returned 1"));
  EXPECT_THAT(sh("spillway test l.sir --engine stepper --filter :9: | sed -n 's/^  open: //p' | "
                 "spillway show - --view source")
                  .out,
              testing::AllOf(HasSubstr("func one"), Not(HasSubstr("model"))));
}

TEST_F(Homework, MayStartWithABlankOrAnError) {
  for (const std::string& lesson :
       {lessonWith("___", ";; - ret ___\n;; + ret 1"),
        std::string(";; lesson: T\ntest one() == 1\n;; solution:\n;; + func one() -> i32 {\n;; + ret 1\n;; + }")}) {
    scratch.write("l.sir", lesson);
    EXPECT_EQ(sh("spillway lesson l.sir").out, "l.sir: its start fails, and its solution passes\n");
    EXPECT_EQ(sh("spillway lesson l.sir --solution | spillway test - --against l.sir").status, 0);
    EXPECT_THAT(sh("spillway lesson l.sir --handout | spillway test - --against l.sir").out, HasSubstr("0/1"));
    EXPECT_EQ(sh("spillway link l.sir").err, "The link leaves out the lesson's solution.\n");
  }
  scratch.write("l.sir", lessonWith("___", ";; - ret ___\n;; + ret ?"));
  expectRefusal("spillway lesson l.sir", "l.sir (solved):3:");
}

TEST_F(Homework, ChecksALessonForItsAuthor) {
  scratch.write("l.sir", lessonWith("0", ";; - ret 0\r\n;; + ret 1"));
  EXPECT_EQ(sh("spillway lesson l.sir").status, 0);
  EXPECT_EQ(sh("spillway lesson l.sir --solution | spillway test -").status, 0);
  EXPECT_THAT(sh("spillway link l.sir | spillway show - --view source").out, EndsWith("test one() == 1\r\n"));

  scratch.write("l.sir", lessonWith("1", ";; - ret 1\r\n;; + ret 1"));
  EXPECT_THAT(sh("spillway lesson l.sir").out, HasSubstr("already meets its goal"));
  scratch.write("l.sir", lessonWith("0", ";; - test one() == 1\r\n;; + test one() == 0"));
  EXPECT_THAT(sh("spillway lesson l.sir").out, HasSubstr("its solution misses its goal"));
  scratch.write("l.sir", lessonWith("0", ";; - ret 5"));
  expectRefusal("spillway lesson l.sir", "l.sir:7:1: error: the program has no such lines");
  scratch.write("l.sir", lessonWith("0", ";; hnit: more"));
  expectRefusal("spillway lesson l.sir", "did you mean 'hint'?");
  expectRefusal("spillway lesson a.sir", "this is no lesson");
}

}  // namespace
}  // namespace spillway
