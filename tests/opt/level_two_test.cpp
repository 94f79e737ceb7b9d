#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/bits.h"
#include "core/base/random.h"
#include "core/compile/pipeline.h"
#include "core/front/compile.h"
#include "core/ir/literal.h"
#include "core/render/listing.h"
#include "core/render/safepoints.h"
#include "core/render/views.h"
#include "tests/support/compile.h"

namespace spillway::opt {
namespace {

using namespace testing_support;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

/// The remarks on a text's last function, as "line: text". The text starts on line 2.
std::vector<std::string> remarksOn(const std::string& text) {
  std::vector<std::string> remarks;
  for (const Remark& remark : reportOnLast("options opt=2\n" + text).remarks)
    remarks.push_back(fmt::format("{}: {}", remark.line.number(), remark.text));
  return remarks;
}

std::string calleeOfSize(int additions, const std::string& hint) {
  std::string text = "func g(x: i32, y: i32) -> i32 " + hint + " {\n";
  for (int i = 0; i < additions; ++i) text += i % 2 == 0 ? " x = add x, y\n" : " x = xor x, y\n";
  return text + " ret x\n}\nfunc f(x: i32) -> i32 {\n x = call g(x, 3)\n ret x\n}";
}

TEST(Inlining, KeepsToItsBudgetUnlessToldOtherwise) {
  EXPECT_THAT(remarksOn(calleeOfSize(296, "")), Contains(HasSubstr(": inlined: size 300, budget 300")));
  EXPECT_THAT(remarksOn(calleeOfSize(297, "")), Contains(HasSubstr(": not inlined: size 301, budget 300")));
  EXPECT_THAT(remarksOn(calleeOfSize(900, "inline")), Contains(HasSubstr(": inlined: size 904")));
  EXPECT_THAT(remarksOn(calleeOfSize(1, "noinline")), Contains(HasSubstr("not inlined: it is noinline")));
}

TEST(Inlining, SaysWhatHasSpentItsBudget) {
  EXPECT_THAT(remarksOn("func f(n: i32) -> i32 {\n br n, more, done\nmore:\n n = sub n, 1\n a = call f(n)\n n = shr n, "
                        "1\n b = call f(n)\n n = add a, b\ndone:\n ret n\n}"),
              Contains(testing::ContainsRegex("not inlined: size [0-9]+, budget [0-9]+, as the recursive calls inlined "
                                              "so far have spent [0-9]+ of their 300 \\(f\\)")));
  std::string text = calleeOfSize(296, "");
  text.insert(text.rfind(" ret"), " x = call g(x, x)\n x = call g(x, x)\n x = call g(x, x)\n");
  EXPECT_THAT(remarksOn(text), Contains(HasSubstr("not inlined: size 300, budget 116, as the calls inlined so far have "
                                                  "spent 900 of their 1016 (g)")));
  std::string chain = "func f0(x: i32) noinline {\n}\n";
  for (int i = 1; i <= 8; ++i)
    chain += fmt::format("func f{}(x: i32) {{\n print x\n print x\n print x\n call f{}(x)\n}}\n", i, i - 1);
  EXPECT_THAT(remarksOn(chain), Contains(HasSubstr("budget 10, as it is more than 6 calls deep (f1)")));
}

TEST(Inlining, FollowsRecursionFiveDeepAndChainsTheFrames) {
  const std::string text =
      "func f(n: i32) -> i32 {\n guard n, done\n m = sub n, 1\n r = call f(m)\n r = add r, n\n ret r\ndone:\n ret 0\n}";
  EXPECT_THAT(remarksOn(text), Contains("5: not inlined: recursion depth 5 (f)"));
  size_t longest = 0;
  for (const inspect::SafepointReport& safepoint : reportOnLast("options opt=2\n" + text).safepoints)
    longest = std::max(longest, safepoint.frames.size());
  EXPECT_EQ(longest, 6U);
}

TEST(Inlining, StaysLinearWhereEveryCallDoubles) {
  std::string text = "options opt=2\nfunc f0() inline {\n print 1\n}\n";
  for (int i = 1; i < 16; ++i) text += fmt::format("func f{0}() inline {{\n call f{1}()\n call f{1}()\n}}\n", i, i - 1);
  const auto compilation = front::compile(text);
  EXPECT_LT(inspect::reportOn(*compilation, FunctionId{15}).nodeSize, 40'000U);
}

const std::string kSum = R"(func f(a: i32[], n: i32, k: i32) -> i32 {
  total = 0
  i = 0
  last = len a
test:
  more = lt i, LIMIT
  br more, body, done
body:
  x = load a, i
  scale = mul k, k
  x = mul x, scale
  total = add total, x
  i = add i, 1
  jump test
done:
  ret total
})";

std::string sumUpTo(const std::string& limit) { return std::string(kSum).replace(kSum.find("LIMIT"), 5, limit); }

TEST(Loops, ProveChecksWhereTheyCanAndHoistTheRest) {
  EXPECT_THAT(remarksOn(sumUpTo("last")), AllOf(Contains("6: loop rotated: it tests at its bottom"),
                                                Contains(HasSubstr("6: loop unrolled 4 times")),
                                                Contains("10: null check removed: it cannot be null here"),
                                                Contains("10: bounds check removed: it is proven in range"),
                                                Contains("11: hoisted out of the loop on line 6")));
  EXPECT_THAT(remarksOn(sumUpTo("n")),
              AllOf(Contains("10: bounds check hoisted out of the loop"), Not(Contains(HasSubstr("proven")))));
  EXPECT_THAT(remarksOn(sumUpTo("8")), Contains(HasSubstr("6: loop unrolled fully: 8 rounds")));
  EXPECT_THAT(remarksOn(sumUpTo("30")), Contains(HasSubstr("6: loop not unrolled fully: 30 rounds")));
}

TEST(Loops, StartAtAMultipleOf32) {
  const auto compilation = compile(
      "options opt=2\nfunc g() {\n}\nfunc f(n: i32) {\n print n\nloop:\n print n\n n = shr n, 1\n br n, loop, "
      "done\ndone:\n}");
  const inspect::FunctionReport report = inspect::reportOn(*compilation, FunctionId{1});
  const auto head = std::find_if(report.instructions.begin(), report.instructions.end(),
                                 [](const auto& each) { return each.label == "loop"; });
  ASSERT_NE(head, report.instructions.end());
  EXPECT_EQ((compilation->addressOf(FunctionId{1}) + head->offset) % 32, 0U);
  EXPECT_EQ(render::textOf(head[-1].note), "align the loop");
}

TEST(ScalarReplacement, SaysWhyAnObjectStays) {
  EXPECT_THAT(remarksOn("class A { }\nfunc f() -> A {\n a = new A\n b = new A\n ret a\n}"),
              testing::ElementsAre("4: allocation kept: it is returned, on line 6",
                                   "5: allocation removed: the object does not escape"));
}

TEST(ScalarReplacement, LeavesVirtualObjectsInTheState) {
  const inspect::FunctionReport report = reportOnLast(
      "options opt=2\nclass A { self: A, n: i32 }\nfunc f(x: i32) -> A {\n a = new A\n set a, self, a\n set a, n, x\n "
      "deopt\n ret a\n}");
  ASSERT_EQ(report.safepoints.size(), 1U);
  EXPECT_THAT(render::textOf(report.safepoints[0]),
              testing::ContainsRegex("a +A +virtual:0\n.*virtual:0 is a A\n +self +A +virtual:0\n +n +i32 +rdi"));
}

TEST(Passes, AreReportedWithTheirSizes) {
  const auto compilation = compile("options opt=2\n" + sumUpTo("last"));
  const std::vector<PassReport> passes = compilation->reportOnPasses(FunctionId{0});
  const inspect::FunctionReport report = inspect::reportOn(*compilation, FunctionId{0});
  ASSERT_EQ(passes.size(), 1 + pipeline::passes().size());
  EXPECT_EQ(passes.back().nodeSize, report.nodeSize);
  EXPECT_EQ(passes.back().codeSize, report.code.size());
  EXPECT_EQ(passes.back().text, textOf(render::View::Opt, *compilation, FunctionId{0}));
  EXPECT_THAT(textOf(render::View::Costs, *compilation, FunctionId{0}),
              AllOf(testing::ContainsRegex("rotation .* changed"), HasSubstr("line 10: bounds check removed")));
}

/// Divides by a constant and by the same number from a parameter, in every way, and counts where they differ.
std::string divisionsBy(const std::string& divisor, Type type) {
  std::string text = fmt::format("options opt=2\nfunc f(x: {0}, d: {0}) -> i32 {{\n wrong = 0\n", nameOf(type));
  for (const char* op : {"div", "rem", "udiv", "urem"}) {
    text += fmt::format(" a = {0} x, {1}\n b = {0} x, d\n c = ne a, b\n wrong = add wrong, c\n", op, divisor);
    text += fmt::format(" y = ushr x, 1\n a = {0} y, {1}\n b = {0} y, d\n c = ne a, b\n wrong = add wrong, c\n", op,
                        divisor);
  }
  return text + " ret wrong\n}";
}

TEST(Division, ByAConstantAgreesWithTheDivider) {
  Random random(1);
  for (const Type type : {Type::I8, Type::I16, Type::I32, Type::I64}) {
    const unsigned width = widthOf(type);
    std::vector<uint64_t> divisors = {
        2, 3, 7, 10, 14, 64, 0 - uint64_t{2}, 0 - uint64_t{7}, signBit(width) - 1, signBit(width), signBit(width) + 1};
    while (divisors.size() < 20) divisors.push_back(zeroExtend(random.bits(), width) >> random.below(width) | 1);
    for (const uint64_t wide : divisors) {
      const uint64_t d = zeroExtend(wide, width);
      const auto compilation = compile(divisionsBy(literalText(d, type), type));
      const uint64_t top = lowMask(width) / d * d;
      const uint64_t middle = lowMask(width - 1) / d * d;
      for (const uint64_t x : {uint64_t{0}, d - 1, d, 0 - d, top, top - 1, middle, middle - 1, 0 - middle,
                               signBit(width), signBit(width) - 1, lowMask(width), random.bits()}) {
        ASSERT_EQ(behaviourOf(Engine::Stepper, compilation, {FunctionId{0}, {zeroExtend(x, width), d}}), "returned 0\n")
            << nameOf(type) << " " << x << " / " << d;
      }
    }
  }
}

}  // namespace

}  // namespace spillway::opt
