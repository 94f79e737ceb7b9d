#include "core/inspect/run/debugger.h"

#include <gmock/gmock.h>

#include "tests/inspect/watching.h"

namespace spillway::inspect {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr auto kInto = &Debugger::stepInto;
constexpr auto kOver = &Debugger::stepOver;
constexpr auto kOut = &Debugger::stepOut;

constexpr std::string_view kTwoCalls = R"(func show(x: i32) {
  print x
  print "shown"
}
func top(n: i32) {
  print "before"
  call show(n)
  call show(7)
  print "after"
}
)";

class SteppingByLine : public testing::TestWithParam<const char*> {
 protected:
  SteppingByLine() {
    if (run.chain() != "6") run.move(kInto, Stride::Line);
  }

  /// The chains of some moves, but for those at a closing brace, which has code only where its function is called.
  std::vector<std::string> chainsOf(size_t count, decltype(kInto) how, Direction direction = Direction::Forwards) {
    std::vector<std::string> chains;
    while (chains.size() < count) {
      if (const std::string chain = run.move(how, Stride::Line, direction); !chain.ends_with(" 4"))
        chains.push_back(chain);
    }
    return chains;
  }

  Watching run{std::string(kTwoCalls) + GetParam(), "top", {"3"}};
};

TEST_P(SteppingByLine, GoesIntoCallsBothWays) {
  EXPECT_THAT(chainsOf(7, kInto), ElementsAre("7", "7 2", "7 3", "8", "8 2", "8 3", "9"));
  EXPECT_THAT(chainsOf(7, kInto, Direction::Backwards), ElementsAre("8 3", "8 2", "8", "7 3", "7 2", "7", "6"));
}

TEST_P(SteppingByLine, GoesOverCallsBothWays) {
  EXPECT_THAT(chainsOf(3, kOver), ElementsAre("7", "8", "9"));
  EXPECT_EQ(run.now().output(), "before\n3\nshown\n7\nshown\n");
  EXPECT_THAT(chainsOf(3, kOver, Direction::Backwards), ElementsAre("8", "7", "6"));
}

TEST_P(SteppingByLine, GoesOutOfCallsBothWays) {
  EXPECT_THAT(chainsOf(2, kInto), ElementsAre("7", "7 2"));
  EXPECT_EQ(run.move(kOut, Stride::Line), "8");
  EXPECT_THAT(chainsOf(2, kInto), ElementsAre("8 2", "8 3"));
  EXPECT_EQ(run.move(kOut, Stride::Line, Direction::Backwards), "8");
}

TEST_P(SteppingByLine, StopsAtABreakpointInACallThatItGoesOver) {
  run.debugger.setBreakpoints({}, {2, 8});
  EXPECT_THAT(chainsOf(2, kOver), ElementsAre("7", "7 2"));
  EXPECT_EQ(run.debugger.arrival(), stepper::Arrival::Breakpoint);
  EXPECT_EQ(run.run(), "8");
  EXPECT_EQ(run.run(), "8 2");
  EXPECT_EQ(run.run(Direction::Backwards), "8");
  EXPECT_EQ(run.run(Direction::Backwards), "7 2");
}

INSTANTIATE_TEST_SUITE_P(Options, SteppingByLine, testing::Values("options opt=0", "options opt=2"));

TEST(Breakpoints, StopAtEveryVisitOfCopiedCode) {
  EXPECT_EQ(Watching(exampleAtLevelTwo("01-spill"), "mean_square", {"4"}).countStopsAt(10), 4U);
  EXPECT_EQ(Watching(exampleAtLevelTwo("09-array"), "square_at", {"7"}).countStopsAt(9), 8U);
  EXPECT_EQ(Watching(exampleAtLevelTwo("09-array"), "square_at", {"7"}).countStopsAt(8), 8U);
  EXPECT_EQ(Watching(exampleAtLevelTwo("05-recursion"), "fib", {"5"}).countStopsAt(17), 7U);
}

TEST(Breakpoints, StopAtAHeaderForEachCall) {
  for (const std::string options : {"options opt=0", "options opt=2"})
    EXPECT_EQ(Watching(std::string(kTwoCalls) + options, "top", {"3"}).countStopsAt(1), 2U) << options;
}

TEST(Breakpoints, StopOnceOnALineOfSeveralParts) {
  const std::string text = R"(func same(x: i32) -> i32 { ret x }
func show(x: i32) { print x }
func late(x: i32) {
  deopt
  print x }
func top(n: i32) {
  n = call same(n)
  call show(n)
  call late(n)
}
)";
  for (const std::string options : {"options opt=0", "options opt=2"}) {
    for (const uint32_t line : {1, 2, 5})
      EXPECT_EQ(Watching(text + options, "top", {"3"}).countStopsAt(line), 1U) << options << ", line " << line;
  }
}

TEST(Breakpoints, StayOnALineThatHasNoCode) {
  Watching run(R"(func f(k: i32) {
  switch k, other, [zero, one]
zero:
  print "zero"
  jump done
one:
  print "one"
  jump done
other:
  jump done
done:
  copy = k
  print copy
})",
               "f", {"1"});
  const auto fateOf = [&](uint32_t line) { return codeOn(run.debugger.compilation(), line).fate; };
  EXPECT_EQ(fateOf(3), LineFate::Empty);
  EXPECT_EQ(fateOf(4), LineFate::Compiled);
  EXPECT_EQ(fateOf(10), LineFate::Removed);
  EXPECT_EQ(fateOf(12), LineFate::Removed);
  EXPECT_EQ(run.countStopsAt(10), 0U);
}

TEST(Breakpoints, OnALabelDoNotStopBesideOthers) {
  Watching run(R"(func f(n: i32) -> i32 {
  s = 0
  i = 0
loop:
  s = xor s, i
  i = add i, 1
  more = lt i, n
  br more, loop, done
done:
  ret s
}
options opt=2)",
               "f", {"6"});
  EXPECT_EQ(codeOn(run.debugger.compilation(), 4).fate, LineFate::Empty);
  run.debugger.setBreakpoints({}, {4, 5, 10});
  for (int round = 0; round < 6; ++round) EXPECT_EQ(run.run(), "5") << "in round " << round;
  EXPECT_EQ(run.run(), "10");
}

constexpr std::string_view kDeoptimisedInlining = R"(func half(x: i32) -> i32 inline {
  y = shr x, 1
  guard y, zero
  ret y
zero:
  print "zero"
  ret 0
}
func top(n: i32) -> i32 {
  print n
  r = call half(n)
  print r
  ret r
}
options opt=2
)";

TEST(AfterADeoptimisation, ALineStopsOnceThoughTheInterpreterRepeatsIt) {
  for (const std::string stress : {"", "options stress=deopt"}) {
    for (const std::string argument : {"1", "8"})
      EXPECT_EQ(Watching(std::string(kDeoptimisedInlining) + stress, "top", {argument}).countStopsAt(3), 1U);
  }
}

TEST(AfterADeoptimisation, TheRunIsAtTheInterpretersLine) {
  Watching run(std::string(kDeoptimisedInlining), "top", {"1"});
  const LineCode code = codeOn(run.debugger.compilation(), 6);
  EXPECT_EQ(code.fate, LineFate::Interpreted);
  EXPECT_THAT(code.stops, IsEmpty());
  EXPECT_EQ(run.runTo(6), "11i 6i");
  EXPECT_FALSE(run.state().nextInstruction());
}

TEST(AfterADeoptimisation, AnInlinedCallIsSteppedOver) {
  for (const Stride stride : {Stride::Instruction, Stride::Line}) {
    Watching run(std::string(kDeoptimisedInlining), "top", {"1"});
    EXPECT_EQ(run.runTo(12), "12i");
    EXPECT_THAT(run.move(kOver, stride, Direction::Backwards), testing::AnyOf("10", "11"));
    EXPECT_EQ(run.runTo(6), "11i 6i");
    EXPECT_EQ(run.move(kOut, stride), "12i");
  }
}

TEST(Traps, KeepTheirCallsAndOperands) {
  for (const std::string first : {" print x", " deopt"}) {
    Watching run(
        "func g(x: i32, y: i32) -> i32 {\n" + first + "\n q = div y, x\n ret q\n}\nfunc f() {\n call g(0, 9)\n}", "f",
        {});
    EXPECT_EQ(run.run(), first == " deopt" ? "7 3i" : "7 3");
    EXPECT_EQ(run.valueOf("x"), "0");
    EXPECT_EQ(run.valueOf("y"), "9");
    EXPECT_EQ(run.valueOf("q"), "not yet assigned");
  }
}

constexpr std::string_view kInlinedThrow = R"(class Error { code: i32 }
func fail(x: i32) inline {
  e = new Error
  set e, code, x
  throw e
}
func ignores(n: i32) {
  call fail(n)
  print n
}
func catches(n: i32) {
  call fail(n) catch caught
  ret
caught(e: Error):
  print n
}
)";

TEST(Throws, ShowNoValueThatWasNotKept) {
  for (const std::string options : {"options opt=1", "options opt=2", "options opt=2 locals=stack"}) {
    Watching run(std::string(kInlinedThrow) + options, "ignores", {"3"});
    EXPECT_THAT(run.run(), testing::MatchesRegex("8i? 5i")) << options;
    EXPECT_THAT(run.valueOf("e"), testing::StartsWith("Error @")) << options;
    EXPECT_EQ(run.valueOf("n", 1), options == "options opt=1" ? "3" : "optimised away") << options;
  }
}

TEST(Throws, LeaveAHandlerItsVariables) {
  for (const std::string options : {"options opt=1", "options opt=2", "options opt=2 locals=stack"}) {
    Watching run(std::string(kInlinedThrow) + options, "catches", {"3"});
    EXPECT_EQ(run.runTo(15), "15i") << options;
    EXPECT_EQ(run.valueOf("n"), "3") << options;
    const SafepointReport last = reportOnSafepoints(run.debugger.compilation(), FunctionId{2}).back();
    EXPECT_THAT(last.frames.back().locals, testing::Not(IsEmpty())) << options;
  }
}

TEST(Traps, LeaveAFrameThatOverflowedTheStackUnwritten) {
  Watching run("func f() {\n a = slot i8[40000]\n call f()\n}", "f", {});
  run.run();
  EXPECT_EQ(run.now().outcome()->trap, Trap::StackOverflow);
  const StackFrame last = run.debugger.stackFrameOf(run.state().activations().size() - 1);
  EXPECT_FALSE(cellOf(run.state(), last.slots.front()).isWritten());
  EXPECT_EQ(run.valueOf("a"), "not yet assigned");
}

}  // namespace
}  // namespace spillway::inspect
