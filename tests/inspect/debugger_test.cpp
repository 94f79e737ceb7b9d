#include "core/inspect/run/debugger.h"

#include <gmock/gmock.h>

#include "tests/support/compile.h"

namespace spillway::inspect {
namespace {

using stepper::Direction;
using testing::Contains;
using testing::IsSupersetOf;
using testing_support::compile;

constexpr std::string_view kFib = R"(func fib(n: i32) -> i32 {
  small = lt n, 2
  br small, base, recurse
base:
  ret n
recurse:
  a = sub n, 1
  a = call fib(a)
  b = sub n, 2
  b = call fib(b)
  a = add a, b
  ret a
}
)";

std::unique_ptr<Debugger> start(const std::string& text, std::string_view function,
                                const std::vector<std::string>& arguments) {
  const auto compilation = compile(text);
  return std::make_unique<Debugger>(compilation, *parseCall(*compilation, function, arguments));
}

void settle(Debugger& debugger) {
  while (!debugger.timeline().work(1000)) continue;
}

void runToLine(Debugger& debugger, uint32_t line) {
  const Place place = arrivalsAt(debugger.compilation(), *firstStoppingLineFrom(debugger.compilation(), line)).front();
  debugger.timeline().setBreakpoints({addressOf(debugger.compilation(), place.function, place.index)});
  debugger.timeline().run(Direction::Forwards);
  settle(debugger);
}

std::string labelOf(const Owner& owner, uint64_t bits) {
  return owner.name + "@" + std::to_string(owner.depth) + "=" + valueText(bits, owner.type, false);
}

/// Every variable that the debugger claims to see, in a register or in any frame, as "name@depth=value".
std::vector<std::string> sightings(const Debugger& debugger) {
  std::vector<std::string> labels;
  for (const RegisterState& state : debugger.registers()) {
    if (state.owner) labels.push_back(labelOf(*state.owner, state.bits));
  }
  for (size_t depth = 0; depth < debugger.frameCount(); ++depth) {
    for (const SlotState& slot : debugger.frameAt(depth).slots) {
      if (slot.owner && debugger.cellOf(slot).isWritten())
        labels.push_back(labelOf(*slot.owner, debugger.cellOf(slot).bits));
    }
  }
  return labels;
}

TEST(Debugger, LabelsAnArgumentFromTheFirstInstruction) {
  const auto debugger = start(std::string(kFib), "fib", {"4"});
  const RegisterState rdi = debugger->registers()[static_cast<size_t>(Reg::Rdi)];
  EXPECT_EQ(labelOf(rdi.owner.value(), rdi.bits), "n@0=4");
  EXPECT_EQ(debugger->here()->line, 1U);
  EXPECT_FALSE(debugger->frameAt(0).slots.front().isAllocated);
}

TEST(Debugger, FindsEveryCallersVariableWhereverItWasPut) {
  for (const std::string options : {"regs=all", "regs=4", "locals=stack", "abi=win64 frame_pointer=on"}) {
    const auto debugger = start(std::string(kFib) + "options " + options, "fib", {"4"});
    runToLine(*debugger, 5);
    ASSERT_EQ(debugger->frameCount(), 4U) << options;
    EXPECT_THAT(sightings(*debugger), IsSupersetOf({"n@0=4", "n@1=3", "n@2=2", "n@3=1"})) << options;
    EXPECT_EQ(debugger->placeOf(0).line, 8U);
    EXPECT_EQ(debugger->describeCodeAddress(debugger->cellOf(debugger->frameAt(3).slots.back()).bits), "fib, line 8");
    EXPECT_EQ(debugger->describeCodeAddress(debugger->cellOf(debugger->frameAt(0).slots.back()).bits), "outside");
  }
}

// Here each variable has one value all its life, so any label on other bits is a lie.
TEST(Debugger, NeverLabelsBitsWithTheWrongVariable) {
  const std::string program = R"(func swap(p: i32, q: i32, r: i32) -> i32 { ret r }
func f(a: i32, b: i32, c: i32, d: i32, e: i32, g: i32) -> i32 {
  turns = 2
loop:
  h = div g, a
  i = call swap(b, a, c)
  j = rem e, b
  k = shl d, a
  print h, i, j, k
  turns = sub turns, 1
  br turns, loop, done
done:
  ret e
}
)";
  const std::vector<std::string> truths = {"a@0=2",  "b@0=3",     "c@0=5",     "d@0=7",    "e@0=11", "g@0=26",
                                           "h@0=13", "i@0=5",     "j@0=2",     "k@0=28",   "p@1=3",  "q@1=2",
                                           "r@1=5",  "turns@0=2", "turns@0=1", "turns@0=0"};
  for (const std::string options : {"regs=all", "regs=4 cpu=v2", "regs=5 opt=0", "abi=win64 regs=9", "locals=stack"}) {
    const auto debugger = start(program + "options " + options, "f", {"2", "3", "5", "7", "11", "26"});
    size_t seen = 0;
    while (debugger->here()) {
      for (const std::string& label : sightings(*debugger))
        EXPECT_THAT(truths, Contains(label)) << options << " at " << debugger->here()->index;
      seen += sightings(*debugger).size();
      debugger->timeline().stepInto(Direction::Forwards);
      settle(*debugger);
    }
    EXPECT_GT(seen, 3 * debugger->timeline().now().steps());
  }
}

TEST(Debugger, StopsAtATrapWithItsCallStack) {
  const auto debugger = start("func g(x: i32) -> i32 {\n q = div 1, x\n ret q\n}\nfunc f() {\n call g(0)\n}", "f", {});
  debugger->timeline().run(Direction::Forwards);
  settle(*debugger);
  ASSERT_EQ(debugger->frameCount(), 2U);
  EXPECT_EQ(debugger->here()->line, 2U);
  EXPECT_EQ(debugger->placeOf(0).line, 6U);
}

TEST(Debugger, ShowsAnArrayAsUnwrittenUntilItsSlotRuns) {
  const auto debugger = start("func f() {\n a = slot i16[4]\n store a, 2, -5\n print 1\n}", "f", {});
  const auto array = [&] { return debugger->frameAt(0).slots.front(); };
  EXPECT_EQ(debugger->cellOf(array(), 2).written, 0);
  runToLine(*debugger, 4);
  ASSERT_EQ(array().cellCount, 4U);
  EXPECT_EQ(valueText(debugger->cellOf(array(), 2).bits, array().type, false), "-5");
  EXPECT_EQ(valueText(debugger->cellOf(array(), 2).bits, array().type, true), "0xfffb");
}

TEST(Debugger, CopesWithAFrameThatOverflowedTheStack) {
  const auto debugger = start("func f() {\n a = slot i8[40000]\n call f()\n}", "f", {});
  debugger->timeline().run(Direction::Forwards);
  settle(*debugger);
  EXPECT_EQ(debugger->timeline().now().outcome()->trap, Trap::StackOverflow);
  EXPECT_FALSE(debugger->cellOf(debugger->frameAt(debugger->frameCount() - 1).slots.front()).isWritten());
}

TEST(Debugger, MovesABreakpointToTheNextLineWithCode) {
  const auto compilation = compile(std::string(kFib));
  EXPECT_EQ(firstStoppingLineFrom(*compilation, 6), 7U);
  EXPECT_FALSE(firstStoppingLineFrom(*compilation, 14));
}

}  // namespace
}  // namespace spillway::inspect
