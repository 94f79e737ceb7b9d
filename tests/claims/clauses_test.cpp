#include <string>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/engines/call_text.h"
#include "tests/claims/examining.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using testing_support::verdictOn;

const std::string kSubjects = R"(func root(x: f64) -> f64 {
  r = sqrt x
  ret r
}
func next(x: i32) -> i32 {
  r = add x, 1
  ret r
}
func lazy(x: i32) -> i32 {
  deopt
  r = add x, 1
  ret r
}
func swap(a: i16[], s: i8[]) -> i16[] {
  collect
  n = len s
  x: i16 = narrow n
  store a, 0, x
  ret a
}
)";

TEST(Clauses, WeighAndHideAClaimWithoutChangingItsText) {
  const auto compiled = testing_support::compile(
      kSubjects + "exercise root, next\ntest next(1) == 2 hidden points 3\nexpect next avoids mul points 0\n");
  const claims::Claims& all = compiled->claims();
  EXPECT_EQ(all.tests.at(0).text, "test next(1) == 2");
  EXPECT_TRUE(all.tests[0].isHidden && all.tests[0].points == 3);
  EXPECT_TRUE(!all.expectations.at(0).isHidden && all.expectations[0].points == 0);
  EXPECT_EQ(all.exercises.at(1).text, "next");
  EXPECT_THAT(verdictOn(kSubjects + "test next(1) points 1 points 2"), HasSubstr("already says 'points'"));
  EXPECT_THAT(verdictOn(kSubjects + "test next(1) points -1"), HasSubstr("a whole number"));
  EXPECT_THAT(verdictOn(kSubjects + "exercise nxt"), HasSubstr("did you mean 'next'?"));
}

TEST(Clauses, AllowATolerance) {
  EXPECT_EQ(verdictOn(kSubjects + "test root(2.0) == 1.41421356 within 1e-8"), "passed");
  EXPECT_EQ(verdictOn(kSubjects + "test root(2.0) == 1.4142 within 1e-8"),
            "expected 1.4142 within 1e-08, but it returned 1.4142135623730951");
  EXPECT_THAT(verdictOn(kSubjects + "test root(-1.0) == 0.0 within 1e300"), HasSubstr("it returned nan"));
  EXPECT_EQ(verdictOn(kSubjects + "test root(inf) == inf within 1"), "passed");
  EXPECT_EQ(verdictOn(kSubjects + "test next(-2) == 1 within 2"), "passed");
  EXPECT_THAT(verdictOn(kSubjects + "test next(-3) == 1 within 2"), StartsWith("expected 1 within 2"));
  EXPECT_THAT(verdictOn(kSubjects + "test root(2.0) within 1"), HasSubstr("follows a result or a model"));
  EXPECT_THAT(verdictOn(kSubjects + "test root(2.0) == 1.0 within inf"), HasSubstr("is finite"));
}

TEST(Clauses, BoundTheStepsOfCompiledCodeAlone) {
  EXPECT_EQ(verdictOn(kSubjects + "test next(1) == 2 with steps == 2, deopts == 0"), "passed");
  EXPECT_EQ(verdictOn(kSubjects + "test next(1) with steps < 2"), "on the stepper: expected steps < 2, but it is 2");
  EXPECT_THAT(verdictOn(kSubjects + "test lazy(1) == 2 with steps <= 1000"), HasSubstr("it left compiled code"));
  EXPECT_EQ(verdictOn(kSubjects + "test next(1) with steps < 2 xfail \"slow\""), "skipped: known to fail: slow");
}

TEST(ArraysInClaims, GoInAndComeBackThroughACollection) {
  EXPECT_EQ(verdictOn(kSubjects + R"(test swap(i16[1, -2], "a\nc") == i16[3, -2])"), "passed");
  EXPECT_EQ(verdictOn("options stress=gc tlab=8\n" + kSubjects + R"(test swap(i16[1], i8[]) == i16[0])"), "passed");
  EXPECT_EQ(verdictOn(kSubjects + R"(test swap(i16[1, 2], "") == i16[0])"),
            "expected i16[0], but it returned i16[0, 2]");
  EXPECT_EQ(verdictOn(kSubjects + R"(test swap(i16[], "") traps bounds)"), "passed");
}

TEST(ArraysInClaims, MustFitTheirTypeAndTheHeap) {
  EXPECT_EQ(verdictOn(kSubjects + "test swap(i32[1], null)"), "error: this is an i32[], but the type here is i16[]");
  EXPECT_THAT(verdictOn(kSubjects + "test swap(i16[70000], null)"), HasSubstr("does not fit i16"));
  EXPECT_THAT(verdictOn(kSubjects + "test swap([1, 2], null)"), HasSubstr("such as i16[1, 2, 3] or null"));
  EXPECT_THAT(verdictOn(kSubjects + "test next(\"a\")"), HasSubstr("this is a string"));
  EXPECT_EQ(verdictOn("options heap=32\n" + kSubjects + "test swap(i16[1], \"\") traps null"),
            "its arrays take 56 bytes, but the option heap is 32");
}

TEST(ArraysInCalls, AreReadAsTheyAreWritten) {
  const auto compiled = testing_support::compile(kSubjects);
  for (const char* text : {R"(swap(i16[1, -2], "a, \"b\" [(\\"))", "swap(i16[], i8[0, -1])", "swap(null, \"\")"}) {
    const Result<Call> call = parseCallText(*compiled, text);
    ASSERT_TRUE(call) << call.error();
    EXPECT_EQ(describe(*compiled, *call), text);
  }
  EXPECT_THAT(parseCallText(*compiled, "swap(i16[1], \"a)").error(), HasSubstr("closing quote"));
  EXPECT_THAT(parseCallText(*compiled, "swap(int[1], null)").error(), HasSubstr("like i32[1, 2, 3]"));
}

/// A text with some of its parts replaced by others from the language of claims.
std::string mangled(std::string text, Random& random) {
  constexpr const char* kPieces[] = {
      "any", "..",  "-",    "[", "]",          "(",        ")",        ",",   "\"", "\\", " ",      "i16", "f32[", "0",
      "1e9", "nan", "null", ".", " like swap", " within ", " points ", "{3}", "*",  "|",  ".count", "'",   "\xff", ""};
  for (uint32_t edits = random.between(1, 3); edits > 0; --edits) {
    const size_t at = random.below(text.size() + 1);
    text.replace(at, random.below(3), random.pick(kPieces));
  }
  return text;
}

TEST(ClaimReaders, GiveAClaimOrALocatedErrorForAnyText) {
  constexpr const char* kClaims[] = {
      R"(test swap(i16[any, 0..9], "ab") like swap with steps <= 9 points 2 hidden)",
      "test root(-1.5..1e3) like root within 1e-3", R"(expect next.lir.count("add") <= 2)",
      R"(expect next matches "^(lea|add) [a-z\d]+, \[.{1,9}\]$")", "expect next avoids mul, root"};
  Random random(1);
  size_t accepted = 0;
  for (int i = 0; i < 600; ++i) {
    const std::string text = "func root(x: f64) -> f64 { ret x }\nfunc next() {}\nfunc swap(a: i16[], s: i8[]) {}\n" +
                             mangled(random.pick(kClaims), random);
    const auto compiled = front::compile(text);
    accepted += compiled->ok() ? 1 : 0;
    for (const claims::Expectation& expectation : compiled->claims().expectations) judge(*compiled, expectation, text);
    ASSERT_TRUE(compiled->ok() || compiled->firstError().line == 4) << text;
  }
  EXPECT_GT(accepted, 10U);
}

TEST(ClaimReaders, ReadBackAnyCallThatTheyAccept) {
  const auto compiled = testing_support::compile(kSubjects);
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const Result<Call> call = parseCallText(*compiled, mangled(R"(swap(i16[1, -2], "a\n, b"))", random));
    if (!call) continue;
    const Result<Call> again = parseCallText(*compiled, describe(*compiled, *call));
    ASSERT_TRUE(again && again->arrays.size() == call->arrays.size()) << describe(*compiled, *call);
    for (size_t at = 0; at < call->arrays.size(); ++at) ASSERT_EQ(again->arrays[at].bytes, call->arrays[at].bytes);
  }
}

}  // namespace
}  // namespace spillway
