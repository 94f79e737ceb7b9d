#include <string>
#include <vector>

#include "core/inspect/run/tracer.h"
#include "tests/convention/marked.h"
#include "tests/inspect/watching.h"

namespace spillway::convention {
namespace {

using inspect::Debugger;
using inspect::Stride;
using inspect::Watching;
using stepper::Arrival;
using stepper::Direction;

constexpr const char* kTwoCalls = R"(
f:
  push rbx
  call g
  nop; nop
  call g
  pop rbx
  ret
g:
  mov eax, 1
  ret)";

TEST(AssemblyStepping, GoesByLineOverAndOut) {
  Watching run(assemble(kTwoCalls), "f", {});
  EXPECT_EQ(run.move(&Debugger::stepInto, Stride::Line), "4");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line), "5");
  EXPECT_EQ(run.move(&Debugger::stepInto, Stride::Line), "6");
  EXPECT_EQ(run.move(&Debugger::stepInto, Stride::Line), "6 10");
  EXPECT_EQ(run.move(&Debugger::stepOut, Stride::Line), "7");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line, Direction::Backwards), "6");
  EXPECT_EQ(run.step(Direction::Backwards), "5");
  EXPECT_THAT(inspect::variablesIn(run.state(), 0), testing::IsEmpty());
}

TEST(AssemblyStepping, StopsAtALineAndAtAFunctionsLabel) {
  EXPECT_EQ(Watching(assemble(kTwoCalls), "f", {}).countStopsAt(11), 2U);
  EXPECT_EQ(Watching(assemble(kTwoCalls), "f", {}).countStopsAt(9), 2U);
  EXPECT_EQ(Watching(assemble(kTwoCalls), "f", {}).countStopsAt(5), 1U);
  EXPECT_EQ(Watching(assemble(kTwoCalls), "f", {}).countStopsAt(2), 1U);
}

TEST(AssemblyStepping, KeepsAProcessThatPopsItsArguments) {
  Watching run(assemble(".globl _start; _start: pop rdi; pop rsi\ncall g\ncall exit\ng: ret"), "_start", {});
  EXPECT_EQ(run.runTo(4), "2 4");
  EXPECT_EQ(run.step(), "3");
}

TEST(AssemblyStepping, TracesEachLine) {
  const Compiled compiled = assemble(kTwoCalls);
  inspect::Tracer tracer(compiled, *parseCall(*compiled, "f", {}));
  std::vector<uint32_t> lines;
  while (const auto state = tracer.advance(100)) lines.push_back(state->frames().back().line.number());
  EXPECT_THAT(lines, testing::ElementsAre(3, 4, 10, 11, 5, 6, 10, 11, 7, 8));
}

// The loops are long enough for checkpoints to lie between the stops.
constexpr const char* kTwoViolations = R"(f: mov ecx, 20000
1: loop 1b
  call g
  mov ecx, 20000
2: loop 2b
  mov [rsp-200], rax
  mov rax, [rsp-200]
  ret
g: inc rbx
  ret)";

TEST(AssemblyStepping, StopsBeforeEachViolationInEitherDirection) {
  Watching run(assemble(kTwoViolations), "f", {});
  const auto ahead = [&] {
    const std::span<const Violation> violations = run.debugger.timeline().violationsAhead();
    return violations.empty() ? "" : nameOf(violations.front().rule);
  };
  EXPECT_EQ(run.run(), "3 10");
  EXPECT_EQ(run.debugger.arrival(), Arrival::Violation);
  EXPECT_EQ(ahead(), "callee_saved");
  EXPECT_EQ(run.step(Direction::Backwards), "3 9");
  EXPECT_EQ(ahead(), "");
  EXPECT_EQ(run.step(), "3 10");
  EXPECT_EQ(ahead(), "callee_saved");
  EXPECT_EQ(run.run(), "7");
  EXPECT_EQ(ahead(), "red_zone");
  EXPECT_EQ(run.run(), "");
  EXPECT_EQ(run.now().outcome()->violations.size(), 2U);
  EXPECT_EQ(run.run(Direction::Backwards), "7");
  EXPECT_EQ(run.run(Direction::Backwards), "3 10");
  EXPECT_EQ(run.run(Direction::Backwards), "1");
  EXPECT_THAT(run.now().violations(), testing::IsEmpty());
  EXPECT_EQ(run.runTo(3), "3");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line), "3 10");
}

TEST(AssemblyStepping, FollowsACompiledCallersVariableIntoItsSavedSlot) {
  const std::string caller = "func h(n: i64) -> i64 {\nm = call f(0)\nm = add m, n\nret m\n}\n";
  Watching saving(assemble(".globl f; f: push rbx\nmov ebx, 1\npop rbx\nret", caller), "h", {"42"});
  for (const uint32_t line : {2, 3, 4}) {
    saving.runTo(line);
    EXPECT_EQ(saving.valueOf("n", 1), "42") << line;
    EXPECT_EQ(saving.variable("n", 1).locations.front().isMemory(), line == 3) << line;
  }
  Watching losing(assemble(".globl f; f: mov ebx, 1\nret", caller), "h", {"42"});
  losing.runTo(2);
  EXPECT_FALSE(losing.variable("n", 1).isHeld());
}

}  // namespace
}  // namespace spillway::convention
