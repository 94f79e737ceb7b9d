// What the library does on a machine: how it is stepped, and how it takes a program that misbehaves.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/inspect/watching.h"

namespace spillway::libc {
namespace {

using inspect::Debugger;
using inspect::Stride;
using inspect::Watching;
using stepper::Direction;
using testing::HasSubstr;

constexpr std::string_view kSortingProgram = R"(data numbers: i32[3] = [3, 1, 2]
func order(a: ptr, b: ptr) -> i32 {
  x: i32 = read a
  y: i32 = read b
  ret (sub x, y)
}
func sort() -> i32 {
  call qsort((addr numbers), 3, 4, (addr order))
  ret (read (addr numbers))
}
func jump_to_sort() noinline {
  tail qsort((addr numbers), 3, 4, (addr order))
}
func sort_by_jump() -> i32 {
  call jump_to_sort()
  ret (read (addr numbers))
}
)";

TEST(SteppedLibrary, EntersComparisonsBothWaysOrStepsOverThem) {
  Watching run(std::string(kSortingProgram), "sort", {});
  EXPECT_EQ(run.runTo(5), "8 5");
  EXPECT_EQ(run.valueOf("x"), "1");
  EXPECT_EQ(run.run(), "8 5");
  EXPECT_EQ(run.valueOf("x"), "3");
  EXPECT_EQ(run.run(Direction::Backwards), "8 5");
  EXPECT_EQ(run.valueOf("x"), "1");
  run.debugger.setBreakpoints({}, {});
  EXPECT_EQ(run.move(&Debugger::stepOut, Stride::Line), "9");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line, Direction::Backwards), "8");
  EXPECT_EQ(run.countStopsAt(5), 3);
  EXPECT_EQ(run.now().outcome()->value, 1);
}

TEST(SteppedLibrary, ForgetsAFunctionThatHasJumpedToIt) {
  Watching run(std::string(kSortingProgram), "sort_by_jump", {});
  EXPECT_EQ(run.runTo(5), "15 5");
  Watching outermost(std::string(kSortingProgram), "jump_to_sort", {});
  EXPECT_EQ(outermost.runTo(5), "5");
  EXPECT_EQ(outermost.countStopsAt(5), 3);
  EXPECT_EQ(outermost.now().outcome()->status, Status::Returned);
}

TEST(SteppedLibrary, IsOneStepAndIsUndoneByGoingBack) {
  const auto compilation = testing_support::compile(R"(func f() {
  p = call malloc(24)
  call printf("%d %c", (call rand()), (call getchar()))
  call free(p)
  ret
}
)");
  guest::Launch launch = launchOf(*compilation, *parseCall(*compilation, "f", {}));
  launch.input = Input("xy");
  stepper::Machine machine(compilation->image(), launch);
  stepper::Machine start = machine;
  machine.run(1000);
  EXPECT_EQ(machine.steps(), compilation->function(FunctionId{}).instructionOffsets.size());
  const Block& block = machine.vm().arena()[0];
  EXPECT_TRUE(block.size == 24 && !block.isLive);
  EXPECT_EQ(compilation->lineAt(block.made.address), 2);
  EXPECT_EQ(compilation->lineAt(block.freed.address), 4);

  EXPECT_EQ(start.vm().arena().count(), 0);
  start.run(1000);
  EXPECT_EQ(start.outcome()->output, "1804289383 x");
  EXPECT_EQ(machine.outcome()->output, "1804289383 x");
}

/// How the statements end on the stepper, with `p` a block of 8 bytes.
std::string endingOnMachine(std::string_view statements) {
  const auto compilation =
      testing_support::compile(fmt::format("func f() {{\np = call malloc(8)\n{}\n}}\n", statements));
  const spillway::Call call = *parseCall(*compilation, "f", {});
  const Outcome outcome = testing_support::runToEnd(Engine::Stepper, compilation, call);
  return describe(*compilation, call, outcome) + '|' + outcome.output;
}

TEST(MisusedLibrary, DoesWhatTheBytesDo) {
  const auto holds = [](std::string_view start, std::string_view part) {
    return testing::AllOf(testing::StartsWith(std::string(start)), HasSubstr(std::string(part)));
  };
  EXPECT_THAT(endingOnMachine("call free(p)\ncall free(p)"), holds("trapped abort on line 4", "freed already"));
  EXPECT_THAT(endingOnMachine("call realloc((offset p, 1), 9)"), holds("trapped abort on line 3", "not the start"));
  EXPECT_THAT(endingOnMachine("call strlen(null)"),
              holds("trapped bad_access on line 3", "strlen has made a stray read"));
  EXPECT_THAT(endingOnMachine("call strcpy(\"a\", \"b\")"), holds("trapped bad_access", "which is constant"));
  EXPECT_THAT(endingOnMachine("call memset(p, 0, -1)"), holds("trapped bad_access", "more than there are"));
  EXPECT_THAT(endingOnMachine("call fputs(\"a\", (addr stdout))"), holds("trapped bad_access", "the pointer in stdin"));
  EXPECT_THAT(endingOnMachine("call qsort(p, 2, 4, null)"), holds("trapped bad_instruction", ""));
  EXPECT_THAT(endingOnMachine("call printf(\"%s\", (ptr: null))"), holds("returned", "|(null)"));
  // The overrun reaches the next block, and not malloc's books.
  EXPECT_THAT(
      endingOnMachine("q = call calloc(1, 8)\ncall memset(p, 'a', 35)\ncall puts(q)\ncall free(q)\ncall free(p)"),
      holds("returned", "|aaa\n"));
}

}  // namespace
}  // namespace spillway::libc
