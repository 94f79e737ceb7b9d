// Shapes of program whose cost could grow far faster than their length. Cost is counted in the entries of the tables
// that the stages keep.

#include <string>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/limits.h"
#include "core/compile/pipeline.h"
#include "core/front/compile.h"
#include "core/program/options.h"
#include "tests/support/compile.h"

namespace spillway::growth {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

/// The pattern for each number from 0 up: `{0}` is that number, `{1}` the next, and `{2}` counts down instead.
std::string lines(int count, const std::string& pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1, count - 1 - i);
  return text;
}

uint64_t entriesOf(opt::Context& context, FunctionId id) {
  pipeline::Job job = {context, id, true};
  EXPECT_FALSE(run(job, pipeline::allStages()));
  return job.ssa.values.size() + job.lir.operands.size() + job.lir.stateValues.size() +
         job.allocation.references.valueCount() + job.code.machine.instructionOffsets.size();
}

/// By how much the cost grows if the program does by four.
double growthOf(std::string (*shape)(int), int count) {
  const auto entries = [&](int size) {
    const auto compilation = compile(shape(size));
    opt::Context context(compilation->program(), compilation->options());
    return static_cast<double>(entriesOf(context, FunctionId{0}));
  };
  return entries(4 * count) / entries(count);
}

constexpr double kLinear = 4.4;

std::string virtualChain(int count) {
  return "options opt=2\nclass N { v: i32, n: N }\nfunc f(x: i32) -> i32 {\np: N = null\n" +
         lines(count, "q = new N\nset q, n, p\np = q\nc = ne x, {0}\nguard c, r\n") +
         "ret x\nr:\nx = get p, v\nret x\n}\n";
}

std::string largeObjectAtEachGuard(int count) {
  return "options opt=2\nclass N { v: i32" + lines(count, ", f{0}: i32") + " }\nfunc f(x: i32) -> i32 {\np = new N\n" +
         lines(count, "set p, f{0}, x\nc = ne x, {0}\nguard c, r\n") + "ret x\nr:\nx = get p, v\nret x\n}\n";
}

TEST(Growth, ObjectsAreAllocatedBeforeTheirDescriptionsPileUp) {
  EXPECT_LT(growthOf(virtualChain, 150), kLinear);
  EXPECT_LT(growthOf(largeObjectAtEachGuard, 200), kLinear);
  EXPECT_THAT(reportOnLast(virtualChain(50)).remarks, Contains(Field(&Remark::text, HasSubstr("allocation removed"))));
  EXPECT_THAT(reportOnLast(virtualChain(150)).remarks, Contains(Field(&Remark::text, HasSubstr("too many fields"))));
}

std::string nestedLoops(int count, const std::string& innermost) {
  return "func f(x: i32) -> i32 {\n" + lines(count, "i{0} = 0\nl{0}:\n") + innermost +
         lines(count, "i{2} = add i{2}, 1\nc = lt i{2}, x\nbr c, l{2}, e{2}\ne{2}:\n") + "ret x\n}\n";
}

TEST(Growth, ANestOfLoopsHasPhisOnlyForWhatEachChanges) {
  EXPECT_LT(growthOf([](int count) { return nestedLoops(count, "x = add x, i0\n"); }, 50), kLinear);
}

TEST(Growth, LiveValuesTakeABitEach) {
  const auto compilation = front::compile(nestedLoops(200, ""));
  const program::FlowGraph& flow = compilation->program().functions[FunctionId{0}].flow;
  const auto innermost = flow.liveIn[program::BlockId{200}];
  EXPECT_EQ(innermost.size(), 201U);
  EXPECT_EQ(innermost.end().word - innermost.begin().word, 4);
}

std::string callTree(int count, int width) {
  return "options opt=2\n" +
         lines(count, "func f{0}(x: i32) -> i32 inline {{\n" + lines(width, "x = call f{{1}}(x)\n") + "ret x\n}}\n") +
         fmt::format("func f{}(x: i32) -> i32 {{\nx = mul x, x\nret x\n}}\n", count);
}

TEST(Growth, FunctionsShareOneReserveForInlining) {
  constexpr uint64_t kReserve = 5000;
  for (const int width : {1, 2}) {
    const auto checked = front::compile(callTree(100, width), {{*program::parseOverride("opt=0")}});
    const program::Program& program = checked->program();
    opt::Context context(program, {.opt = 2}, kReserve);
    uint64_t entries = 0;
    for (const FunctionId id : program.functions.ids()) entries += entriesOf(context, id);
    EXPECT_LT(context.inliningReserve(), 100U);
    EXPECT_LT(entries, kReserve + 100 * 80) << width;
  }
}

TEST(LargeInput, PassesAreReportedWithTheReserveThatTheirFunctionFound) {
  const auto compilation = front::compile(callTree(40, 2));
  const FunctionId late{30};
  const inspect::FunctionReport report = inspect::reportOn(*compilation, late);
  EXPECT_THAT(report.remarks, Contains(Field(&Remark::text, HasSubstr("in the whole program have left"))));
  EXPECT_EQ(compilation->reportOnPasses(late).back().codeSize, report.code.size());
}

/// Each of `count` variables is live across each of as many safepoints.
std::string liveAcross(int count, const std::string& assignment, const std::string& safepoint, const std::string& use) {
  return "class C { v: i32 }\nfunc f(x: i32, p: C) {\n" + lines(count, assignment) + lines(count, safepoint) + "r:\n" +
         lines(count, use) + "}\nfunc g() noinline {\n}\n";
}

TEST(Growth, CallsRecordOnlyWhatIsNeededOnceWholeFramesAreTooMuch) {
  const auto hasLocals = [](int count) {
    const auto compilation = compile(liveAcross(count, "v{0} = xor x, {1}\n", "call g()\n", "set p, v, v{0}\n"));
    return compilation->recordOf(FunctionId{0}).table.safepoints.front().hasLocals;
  };
  EXPECT_TRUE(hasLocals(30));
  EXPECT_FALSE(hasLocals(1100));
}

TEST(Growth, WhatSafepointsMustRecordMeetsItsLimit) {
  const auto namesTheLimit =
      ElementsAre(HasSubstr("1 million values recorded at safepoints, plus 8 for each instruction"));
  EXPECT_THAT(diagnosticsOf(liveAcross(1500, "", "lock p\ncall g()\n", "unlock\n")), namesTheLimit);
  EXPECT_THAT(diagnosticsOf(liveAcross(1100, "v{0} = xor x, {1}\n", "guard x, r\n", "print v{0}\n")), namesTheLimit);
  EXPECT_THAT(diagnosticsOf(liveAcross(1100, "v{0} = new C\n", "call g()\n", "set v{0}, v, x\n")), namesTheLimit);
  // It is the whole program's, so many functions cannot each come near it.
  EXPECT_THAT(diagnosticsOf("class C { }\n" + lines(9, "func f{0}(p: C) {{\n" + lines(500, "lock p\ncollect\n") +
                                                           lines(500, "unlock\n") + "}}\n")),
              namesTheLimit);
}

TEST(Limits, BoundThePhisOfAMergeOfThousandsOfEdges) {
  const std::string text = "func f(x: i32) {\n" + lines(1500, "v{0} = 0\n") +
                           lines(1500, "v{0} = x\nc = eq x, {0}\nbr c, out, b{0}\nb{0}:\n") + "out:\n" +
                           lines(1500, "print v{0}\n") + "}";
  EXPECT_THAT(diagnosticsOf(text), ElementsAre(HasSubstr("limit of 2 million phi inputs")));
}

// The source has three references live at each call, but value numbering keeps the first of each pair of selects.
TEST(Limits, BoundTheReferencesThatOptimisationKeepsLive) {
  const std::string selects = lines(1600, "c = eq x, {0}\nr = select c, p, q\nset r, v, x\n");
  EXPECT_THAT(diagnosticsOf("class C { v: i32 }\nfunc f(x: i32, p: C, q: C) {\n" + selects + lines(1600, "collect\n") +
                            selects + "}"),
              ElementsAre(HasSubstr("references to record")));
}

TEST(Limits, BoundTheItemsOfAllPrints) {
  const std::string half = "print x" + lines(limits::kPrintedItems / 2, ",x") + "\n";
  EXPECT_THAT(diagnosticsOf("func f(x: i32) {\n" + half + half + "}"),
              ElementsAre(HasSubstr("3:1: this takes the program past the limit of 500000 items")));
}

// Were each phi known to be wherever its input is, the second would have n * n facts and lose a row each sweep.
TEST(LargeInput, ThousandsOfPhisInARotationAreChecked) {
  for (const std::string start : {"0", "x"}) {
    const auto compilation =
        compile("func f(x: i32) -> i32 {\n" + lines(5001, "v{0} = " + start + "\n") + "l:\n" +
                lines(5000, "v{0} = v{1}\n") + "v5000 = x\nx = sub x, 1\nbr x, l, d\nd:\nret v4998\n}\n");
    EXPECT_EQ(behaviourOf(Engine::Stepper, compilation, {FunctionId{0}, {5}}), "returned 3\n");
  }
}

}  // namespace
}  // namespace spillway::growth
