#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/claims/line_pattern.h"
#include "core/meta/passes.h"
#include "core/meta/view.h"
#include "core/program/options.h"
#include "tests/claims/examining.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing_support::verdictOn;

const std::string kExpected = R"(class Box { v: i64 }
func scale(x: i64, y: i64) -> i64 {
  t = mul y, 9
  r = add t, x
  r = add r, r
  ret r
}
func keep(x: i64, b: Box) -> i64 {
  guard x, none
  y = call scale(x, x)
  v = get b, v
  r = add y, v
  ret r
none:
  ret 0
}
func keep.frame() {
  call keep.frame()
}
)";

TEST(Expectations, CountInstructionsByTheMeaningOfContains) {
  EXPECT_EQ(verdictOn(kExpected + R"(expect scale.count("RETQ") == 1)"), "passed");
  EXPECT_EQ(verdictOn(kExpected + R"(expect scale.count("call") > 0)"), R"(expected count("call") > 0, but it is 0)");
  const std::string twice = "func f(x: i32) -> i32 {\n x = mul x, x\n x = mul x, x\n ret x\n}\n";
  EXPECT_EQ(verdictOn(twice + R"(expect f.count("mul") == 2)"), "passed");
  EXPECT_EQ(verdictOn(twice + R"(expect f.source.count("x") == 4)"), "passed");
  EXPECT_THAT(verdictOn(twice + R"(expect f.count("imlu") == 0)"), HasSubstr("no listing can contain"));
}

TEST(Expectations, MatchAPatternWithItsOwnBackslashes) {
  EXPECT_EQ(verdictOn(kExpected + R"(expect scale matches "lea .*\*8")"), "passed");
  EXPECT_EQ(verdictOn(kExpected + R"(expect scale matches "lea .*\*4")"),
            R"(no line of the listing matches "lea .*\*4")");
  EXPECT_THAT(verdictOn(kExpected + R"(expect scale matches "lea [rsi")"), HasSubstr(R"(write \[ for the character)"));
}

TEST(Expectations, SearchAnyView) {
  EXPECT_EQ(verdictOn(kExpected + R"(expect keep.safepoints contains "b Box")"), "passed");
  EXPECT_EQ(verdictOn(kExpected + R"(expect keep.safepoints matches "guard: references r\w+$")"), "passed");
  EXPECT_EQ(verdictOn(kExpected + R"(expect scale.safepoints contains "rsi")"),
            R"(the view safepoints does not contain "rsi")");
  EXPECT_THAT(verdictOn("options opt=2\n" + kExpected + R"(expect keep.costs lacks "inlined")"),
              HasSubstr(R"(the view costs contains "inlined", in 'line 11: )"));
  for (const std::string_view view : render::kViewNames)
    EXPECT_EQ(verdictOn(fmt::format("{}expect scale.{} matches \"[a-z]\"", kExpected, view)), "passed") << view;
  EXPECT_THAT(verdictOn(kExpected + R"(expect keep.safepoint lacks "x")"), HasSubstr("did you mean 'safepoints'?"));
  EXPECT_THAT(verdictOn(kExpected + R"(expect keep.lir lacks " ")"), HasSubstr("a text to look for"));
}

TEST(Expectations, TakeAFunctionsNameBeforeAView) {
  EXPECT_EQ(verdictOn(kExpected + R"(expect keep.frame contains "call keep.frame")"), "passed");
}

TEST(Expectations, AvoidWhatIsWrittenInAnyCallee) {
  EXPECT_EQ(verdictOn(kExpected + "expect scale avoids div, keep, call, qsort"), "passed");
  EXPECT_EQ(verdictOn(kExpected + "expect scale avoids div, mul"), "it uses 'mul' on line 3");
  EXPECT_EQ(verdictOn("options opt=2\n" + kExpected + "expect keep avoids mul"),
            "it uses 'mul' on line 4, through 'scale'");
  EXPECT_EQ(verdictOn(kExpected + "expect keep avoids keep"), "passed");
  EXPECT_EQ(verdictOn(kExpected + "expect keep.frame avoids keep.frame"), "it uses 'keep.frame' on line 18");
  EXPECT_EQ(verdictOn(kExpected + "expect keep avoids imul"),
            "error: no operation or function is called 'imul'; did you mean 'mul'?");
}

std::string matchOf(std::string_view pattern, std::string_view line) {
  const Result<claims::LinePattern> read = claims::LinePattern::read(pattern);
  if (!read) return read.error();
  const auto lines = read->linesIn(line);
  if (!lines) return lines.error();
  return lines->empty() ? "no" : "yes";
}

TEST(LinePatterns, MeanWhatTheyDoElsewhere) {
  for (const char* pattern : {R"(^mov\b)", R"(\[r\w+\+0x\d{1,2}\]$)", "(add|mov) e[a-d]x", R"([\[\]]rsp)", R"(,\s\S)",
                              "[^a-z]0x[-^1]", R"([\d]\])", "o?m+"})
    EXPECT_EQ(matchOf(pattern, "mov eax, [rsp+0x10]"), "yes") << pattern;
  for (const char* pattern : {R"(^ov)", R"(mo\b)", "MOV", R"(\d{3})", "[^^]mov", "[]^]rsp", R"(\.)", R"(x1[\w]{2})"})
    EXPECT_EQ(matchOf(pattern, "mov eax, [rsp+0x10]"), "no") << pattern;
}

TEST(LinePatterns, RefuseWhatCouldTakeLongDifferOrNeverFail) {
  for (const char* pattern : {"",
                              "x*",
                              "a|",
                              "()a",
                              "(a*)*b",
                              "a*?b",
                              "*8",
                              R"((a)\1)",
                              "(a{99}){99}",
                              "(a",
                              "a)",
                              "a{",
                              "a{2,1}",
                              "a{,2}",
                              "[z-a]",
                              "[[:alpha:]]",
                              "(^a)+",
                              "a\\",
                              "((((((((a+)+)+)+)+)+)+)+)+",
                              "[é]",
                              R"(\b\b\b\b\b\b\ba)"})
    EXPECT_THAT(matchOf(pattern, "a"), HasSubstr("this is no pattern")) << pattern;
  EXPECT_THAT(matchOf("a", std::string(5000, 'a')), HasSubstr("lines of up to"));
}

TEST(SkippingPasses, LeavesOutJustThoseThatAreNamed) {
  const std::string callsOut = kExpected + "expect keep contains \"call scale\"";
  EXPECT_NE(verdictOn("options opt=2\n" + callsOut), "passed");
  EXPECT_NE(verdictOn("options opt=2 skip=rotation\n" + callsOut), "passed");
  EXPECT_EQ(verdictOn("options skip=rotation, inlining, opt=2\n" + callsOut), "passed");
  EXPECT_EQ(verdictOn("options opt=2 skip=inlining skip=rotation\n" + callsOut), "passed");
  EXPECT_THAT(verdictOn("options skip=inline\n" + callsOut), HasSubstr("inlining"));
  const program::OptionInfo& skip = **program::optionNamed("skip");
  EXPECT_EQ(skip.textIn(testing_support::compile("options skip=division,fold\n")->options()), "fold,division");
}

TEST(SkippingPasses, HasAPassForEachWord) {
  const auto passesWithout = [](std::string_view word) {
    return testing_support::compile(fmt::format("options opt=2 skip={}\nfunc f() {{\n}}\n", word))
        ->reportOnPasses({})
        .size();
  };
  for (const std::string_view word : std::span(kSkipWords).subspan(1))
    EXPECT_LT(passesWithout(word), passesWithout("none")) << word;
}

}  // namespace
}  // namespace spillway
