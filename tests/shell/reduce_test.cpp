#include "core/base/check.h"
#include "shell/fuzz/isolation.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kTwoFailures =
    "; not as the shrinker would indent it\r\n"
    "func spare() {\r\n}\r\n"
    "func f(x: i32) -> i32 {\r\n"
    "\tprint x ; noise\r\n"
    "\ty = mul x, 5\r\n"
    "\tz = div y, x\r\n"
    "\tret y\r\n"
    "}\r\n"
    "test f(3) == 16\r\n"
    "test f(0) == 0\r\n";

class Reduce : public CommandLine {
 protected:
  Reduce() { scratch.write("big.sir", kTwoFailures); }
};

TEST_F(Reduce, KeepsTheWrongAnswerThatAClaimGets) {
  const Finished result = sh("spillway reduce big.sir");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "func f(x: i32) -> i32 {\n  y = mul x, 5\n  ret y\n}\ntest f(3) == 16\n");
  EXPECT_THAT(result.err, HasSubstr("reduced 11 lines to 5"));
  EXPECT_EQ(scratch.read("big.sir"), kTwoFailures);
}

TEST_F(Reduce, KeepsTheClaimOnALineAndReplacesTheInputOnlyIfAsked) {
  expectRefusal("ln -s big.sir same.sir && spillway reduce big.sir -o same.sir", "only --in-place replaces");
  expectRefusal("spillway reduce - --in-place", "needs the input to be a file");
  EXPECT_EQ(scratch.read("big.sir"), kTwoFailures);
  EXPECT_EQ(sh("spillway reduce big.sir --line 11 --in-place").out, "");
  EXPECT_THAT(scratch.read("big.sir"), testing::AllOf(HasSubstr("div"), Not(HasSubstr("mul"))));
  EXPECT_THAT(sh("spillway test big.sir").out, HasSubstr("div_zero"));
}

TEST_F(Reduce, KeepsAGivenErrorAndMakesNoOther) {
  scratch.write("wrong.sir", "func f() {\n  call nobody()\n}\nfunc g(x: f64) {\n  print 1\n  y = clz x\n}\n");
  const nlohmann::json result = sh("spillway reduce wrong.sir --error 'not on f64' --json").json();
  EXPECT_EQ(result["kind"], "diagnostic");
  EXPECT_THAT(result["source"].get<std::string>(), testing::AllOf(HasSubstr("clz x"), Not(HasSubstr("nobody"))));
  EXPECT_EQ(result["lines"], 3);
}

// The sign of a new NaN is the one thing on which engines may differ, and folding does differ from x86.
TEST_F(Reduce, EndsADisagreementWithATestThatShowsIt) {
  scratch.write("nan.sir", "func f() -> i64 {\nprint 1\nx = div 0.0, 0.0\nr: i64 = bitcast x\nret r\n}\ntest f()\n");
  const Finished result =
      sh("spillway reduce nan.sir -o small.sir || spillway reduce nan.sir -o small.sir --set opt=0");
  EXPECT_THAT(result.err, HasSubstr("but in the interpreter it returned"));
  EXPECT_THAT(scratch.read("small.sir"), Not(HasSubstr("print 1")));
  EXPECT_EQ(sh("spillway test small.sir").status, 1);
}

TEST_F(Reduce, SaysSoIfNothingFails) {
  const Finished result = sh("spillway reduce a.sir -o small.sir");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("nothing to reduce"));
  EXPECT_EQ(sh("test -e small.sir").status, 1);
}

TEST(Isolation, TellsOneInternalFaultFromAnother) {
  const auto mishapOf = [](const char* fault) {
    return fuzz::runIsolated([&]() -> std::string { internalFault(fault); }).mishap();
  };
  const std::string first = mishapOf("v12 is used before its definition\nin f");
  EXPECT_EQ(first, "Spillway crashed: v12 is used before its definition");
  EXPECT_TRUE(fuzz::isSameMishap(first, mishapOf("v3 is used before its definition")));
  EXPECT_FALSE(fuzz::isSameMishap(first, mishapOf("v12 has no register")));
}

}  // namespace
}  // namespace spillway
