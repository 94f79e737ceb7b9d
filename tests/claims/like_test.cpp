#include <set>
#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/claims/sampling.h"
#include "core/ir/literal.h"
#include "tests/claims/examining.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;
using testing_support::verdictOn;

/// `f` and `model` have one signature, and a body each.
std::string verdictOnPair(const std::string& signature, const std::string& own, const std::string& model,
                          const std::string& arguments, const std::string& clauses = "") {
  return verdictOn(fmt::format("func f{0} {{\n{1}\n}}\nfunc model{0} {{\n{2}\n}}\ntest f({3}) like model {4}\n",
                               signature, own, model, arguments, clauses));
}

std::set<std::string> callsOf(const std::string& signature, const std::string& arguments, uint64_t seed = 1) {
  const auto compiled =
      testing_support::compile(fmt::format("func f{} {{\n}}\ntest f({}) like f\n", signature, arguments));
  const claims::Test& test = compiled->claims().tests.at(0);
  std::set<std::string> calls;
  for (const claims::Sample& sample : samplesOf(test.choices, seed))
    calls.insert(describe(*compiled, callWith(test.call, test.choices, sample)));
  return calls;
}

TEST(Like, PassesWhatAgreesAndNamesTheSimplestCallThatDoesNot) {
  const std::string half = "r = div x, 2\nret r";
  EXPECT_EQ(verdictOnPair("(x: i32) -> i32", "s = ushr x, 31\nx = add x, s\nr = shr x, 1\nret r", half, "any"),
            "passed");
  EXPECT_EQ(verdictOnPair("(x: i32) -> i32", "r = shr x, 1\nret r", half, "any"),
            "f(-1) returned -1, but model returned 0");
  EXPECT_EQ(verdictOnPair("(x: i64) -> i64", "r = min x, 123456788\nret r", "ret x", "any"),
            "f(123456789) returned 123456788, but model returned 123456789");
  EXPECT_EQ(verdictOnPair("(x: i16, y: i32) -> i32", "r = max y, -777\nret r", "ret y", "5..900, any"),
            "f(5, -778) returned -777, but model returned -778");
}

TEST(Like, ComparesTrapsOutputAndArrays) {
  EXPECT_EQ(verdictOnPair("(x: i32) -> i32", "r = div 7, x\nret r", "r = div 7, x\nret r", "any"), "passed");
  EXPECT_EQ(verdictOnPair("(x: i32)", "", "r = div 7, x", "any"), "f(0) returned, but model trapped div_zero");
  EXPECT_EQ(verdictOnPair("(x: i32)", "y = abs x\nprint y", "print x", "any"),
            R"(f(-1) differs from model: expected it to print "-1\n", but it printed "1\n")");
  const std::string guarded = "n = len a\nc = lt n, 2\nbr c, done, go\ngo:\n{}\ndone:";
  EXPECT_EQ(verdictOnPair("(a: i32[])", "", fmt::format(fmt::runtime(guarded), "x = load a, 1\nstore a, 0, x"), "any"),
            "f(i32[0, 1]) left 'a' as i32[0, 1], but model left it as i32[1, 1]");
  EXPECT_EQ(verdictOnPair("(n: i32) -> i8[]", "m = min n, 30\na = new i8[m]\nret a", "a = new i8[n]\nret a", "0..40"),
            fmt::format("f(31) returned i8[{0}, ...], but model returned i8[{0}, ...]; they first differ at index 30",
                        fmt::join(std::vector(24, 0), ", ")));
}

TEST(Like, TakesFloatsAndVectors) {
  EXPECT_EQ(verdictOnPair("(x: f64) -> f64", "r = sub 0.0, x\nret r", "r = neg x\nret r", "any"),
            "f(0) returned 0, but model returned -0");
  const std::string third = "r = div x, 3.0\nret r";
  const std::string nearly = "r = mul x, 0.3333333\nret r";
  EXPECT_EQ(verdictOnPair("(x: f32) -> f32", nearly, third, "0.0..10.0", "within 1e-5"), "passed");
  EXPECT_THAT(verdictOnPair("(x: f32) -> f32", nearly, third, "0.0..10.0"), HasSubstr("f(1) returned"));
  EXPECT_EQ(
      verdictOnPair("(v: i32x4) -> i32", "r = extract v, 2\nret r", "r = extract v, 3\nret r", "[7, any, 0, -9..9]"),
      "f([7, 0, 0, 1]) returned 0, but model returned 1");
}

TEST(Like, HoldsEachCallToTheBounds) {
  const std::string loop = "top:\nn = sub n, 1\nc = gt n, 0\nbr c, top, done\ndone:\nret n";
  EXPECT_THAT(verdictOnPair("(n: i32) -> i32", loop, "ret 0", "1..50", "with steps <= 20"),
              testing::ContainsRegex(R"(on the stepper: for f\([5-7]\), expected steps <= 20, but it is 2)"));
}

TEST(Like, DoesNotPassOverACallThatTheModelCannotAnswer) {
  EXPECT_THAT(verdictOn("options heap=4096\nfunc f(n: i32) {\na = new i64[n]\nprint n\n}\ntest f(0..1000) like f\n"),
              testing::AllOf(HasSubstr("the model has no answer: f("), HasSubstr("out_of_memory")));
}

TEST(Like, AsksAllOfAFewAndTheEdgesOfMany) {
  EXPECT_EQ(callsOf("(x: i8)", "any").size(), 256U);
  EXPECT_EQ(callsOf("(x: i32, y: i64)", "-1..1, 0x10 .. 0x11").size(), 6U);
  EXPECT_EQ(callsOf("(x: i8)", "126..129"), (std::set<std::string>{"f(126)", "f(127)", "f(-128)", "f(-127)"}));
  EXPECT_THAT(callsOf("(x: i32, y: i32)", "any, any"),
              IsSupersetOf({"f(0, 0)", "f(-2147483648, -1)", "f(2147483647, 2147483647)", "f(256, 256)"}));
  EXPECT_THAT(callsOf("(x: f64)", "any"), IsSupersetOf({"f(nan)", "f(inf)", "f(-inf)", "f(-0)", "f(0.5)"}));
  EXPECT_THAT(callsOf("(a: i64[])", "any"), IsSupersetOf({"f(i64[])", "f(i64[0])"}));
}

TEST(Like, StaysWithinItsRanges) {
  struct Range {
    Type type;
    const char* low;
    const char* high;
  };
  Random random(7);
  for (const auto& [type, low, high] : {Range{Type::I64, "-5", "1000000"}, Range{Type::I16, "-300", "-7"},
                                        Range{Type::F32, "1e-3", "0.25"}, Range{Type::F64, "-inf", "-1e300"}}) {
    const claims::Choice choice = *claims::Choice::between(type, low, high);
    const auto valueOf = [type = type](uint64_t bits) { return std::stod(literalText(bits, type)); };
    for (int i = 0; i < 300; ++i) {
      std::vector<uint64_t> all = choice.simplerThan(choice.draw(random));
      all.push_back(choice.draw(random));
      for (const uint64_t bits : all)
        ASSERT_TRUE(std::stod(low) <= valueOf(bits) && valueOf(bits) <= std::stod(high)) << literalText(bits, type);
    }
  }
}

// The cheat knows every call that its last version was asked.
TEST(Like, IsNotPassedByATableOfAnswers) {
  const std::string rest = "ret 0\nyes:\nret x\n}\nfunc model(x: i32) -> i32 { ret x }\ntest f(any) like model\n";
  std::set<uint64_t> known;
  for (int round = 0; round < 3; ++round) {
    std::string text = "func f(x: i32) -> i32 {\n";
    for (const uint64_t x : known) text += fmt::format("c = eq x, {0}\nbr c, yes, not{0}\nnot{0}:\n", x);
    const auto compiled = testing_support::compile(text + rest);
    const Examination exam = testing_support::examine(compiled, compiled->claims().tests[0]);
    EXPECT_EQ(exam.verdict().is, Verdict::Is::Failed) << round;
    for (const claims::Sample& sample : exam.questions()->samples) known.insert(sample[0][0]);
  }
}

TEST(Like, AsksTheSameWhateverTheOptionsNamesAndComments) {
  const auto fingerprint = [](const std::string& text) {
    return claims::fingerprintOf(testing_support::compile(text)->program());
  };
  const uint64_t plain = fingerprint("func f(x: i32) -> i32 { ret 1 }\n");
  EXPECT_EQ(fingerprint("options opt=2\n; one\nfunc g(y: i32) -> i32 { ret 1 }\n"), plain);
  EXPECT_NE(fingerprint("func f(x: i32) -> i32 { ret 2 }\n"), plain);
}

TEST(Like, SharesItsCallsAmongOtherOptionsAndAsksTheModelOnce) {
  const auto compiled =
      testing_support::compile("func f(x: i32) {\n}\nfunc model(x: i32) {\n}\ntest f(1..30) like model\n");
  const claims::Test& test = compiled->claims().tests[0];
  const auto questions = testing_support::examine(compiled, test).questions();
  std::multiset<uint64_t> asked;
  for (int round = 0; round < 3; ++round) {
    Examination exam(compiled, test, {.only = Engine::Stepper, .hasOwnOptions = false});
    for (exam.reuse(questions); exam.nextEngine(); exam.record({})) {
      ASSERT_EQ(exam.errand().call.function, test.call.function);
      asked.insert(exam.errand().call.arguments[0]);
    }
  }
  EXPECT_EQ(asked.size(), 30U);
  EXPECT_EQ(std::set(asked.begin(), asked.end()).size(), 30U);
}

TEST(Like, DoesNotBlameOneCallForTheTimeOfAll) {
  const auto compiled = testing_support::compile("func f(x: i32) {\n}\ntest f(1..2) like f\n");
  Examination exam(compiled, compiled->claims().tests[0], {.only = Engine::Native});
  for (const double used : {0, 1, 0}) {
    EXPECT_EQ(exam.errand().secondsUsed, used);
    exam.record({}, 1);
  }
  exam.record({.status = Status::TimedOut}, 0.5);
  EXPECT_THAT(exam.verdict().message,
              HasSubstr("f(2) reached the time limit, of which the calls before it had used most"));
}

TEST(Like, TakesItsModelFromTheKey) {
  const auto key = testing_support::compile("func f(x: i32) -> i32 { ret x }\ntest f(any) like f\n");
  const auto submission = testing_support::compile("func g() {\n}\nfunc f(x: i32) -> i32 { ret 0 }\n");
  const claims::StatedTest& stated = key->claims().tests[0];
  const claims::Test test = claims::Binder(submission->program(), key).bind(stated).claim;
  const Verdict verdict = testing_support::examine(submission, test).verdict();
  EXPECT_EQ(verdict.message, "f(1) returned 0, but the model returned 1");
  ASSERT_TRUE(verdict.call);
  EXPECT_EQ(describe(*submission, *verdict.call), "f(1)");
}

TEST(Like, RefusesWhatItCannotAskOrCompare) {
  const std::string functions =
      "class C { x: i32 }\nfunc f(x: i32) -> i32 { ret x }\nfunc g(x: i64) -> i32 { ret 0 }\nfunc h(c: C) -> C { ret c "
      "}\n";
  EXPECT_EQ(verdictOn(functions + "test f(any) like g"), "error: 'f' is (i32) -> i32, but g is (i64) -> i32");
  EXPECT_THAT(verdictOn(functions + "test f(any) like k"), HasSubstr("no function is called 'k'"));
  EXPECT_THAT(verdictOn(functions + "test f(any) == 1"), HasSubstr("need a function to compare with"));
  EXPECT_THAT(verdictOn(functions + "test f(1) == any"), HasSubstr("a result is one value"));
  EXPECT_EQ(verdictOn(functions + "test f(3..-3) like f"), "error: no number is from 3 up to -3");
  EXPECT_THAT(verdictOn(functions + "test f(3..) like f"), HasSubstr("the end of the range"));
  EXPECT_THAT(verdictOn(functions + "test f(0..1.5) like f"), HasSubstr("is a float"));
  EXPECT_THAT(verdictOn(functions + "test h(any) like h"), HasSubstr("nothing can make a random C"));
  EXPECT_THAT(verdictOn(functions + "test h(null) like h"), HasSubstr("cannot compare a C"));
}

}  // namespace
}  // namespace spillway
