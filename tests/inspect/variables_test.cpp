#include "core/inspect/run/variables.h"

#include <gmock/gmock.h>

#include "tests/inspect/watching.h"

namespace spillway::inspect {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

/// Every variable that is said to be in a register or in any frame, as "name@depth=value".
std::vector<std::string> sightings(const Watching& run) {
  std::vector<std::string> labels;
  const auto add = [&](const Holding& holding, const WideBits& bits) {
    for (const Owner& owner : holding.owners) {
      if (!owner.isHeld()) continue;
      const std::string value = render::textOf(run.state(), Value{holding.type, cutTo(holding.type, bits)});
      labels.push_back(fmt::format("{}@{}={}", owner.declared->name, owner.depth, value));
    }
  };
  for (const RegisterState& each : registersIn(run.state())) add(each, each.bits);
  for (size_t call = 0; call < run.state().activations().size(); ++call) {
    for (const SlotState& slot : run.debugger.stackFrameOf(call).slots) add(slot, bitsOf(run.state(), slot));
  }
  return labels;
}

class Variables : public testing::TestWithParam<std::string> {};

TEST_P(Variables, KeepTheirOwnValuesThroughCopies) {
  Watching run(steppingInput("copy") + GetParam(), "fact", {"4"});
  run.runTo(9);
  run.run();
  EXPECT_EQ(run.valueOf("old"), "3");
  EXPECT_EQ(run.valueOf("n"), "2");
  EXPECT_EQ(run.valueOf("old", 1), "4");
}

TEST_P(Variables, AreWhatAPrintThenPrints) {
  Watching run(steppingInput("copy") + GetParam(), "fibs", {"6"});
  std::string shown;
  for (run.runTo(22); !run.now().outcome(); run.run())
    shown += fmt::format("{} {} {}\n", run.valueOf("a"), run.valueOf("b"), run.valueOf("t"));
  EXPECT_EQ(shown, "1 1 0\n1 2 1\n2 3 1\n3 5 2\n5 8 3\n8 13 5\n");
  EXPECT_EQ(shown, run.now().output());
}

TEST_P(Variables, AreEachCallsOwnInARecursion) {
  Watching run(std::string(kRecursiveFib) + GetParam(), "fib", {"5"});
  EXPECT_EQ(run.runTo(5), "8 8 8 8 5");
  EXPECT_EQ(run.valueOf("n"), "1");
  EXPECT_EQ(run.valueOf("n", 4), "5");
  EXPECT_THAT(sightings(run), IsSupersetOf({"n@0=5", "n@4=1"}));
  // Inlined calls compute each `n` afresh from the outermost, and keep none.
  const bool isInlined = run.state().frames().back().is == Frame::Is::Inlined;
  for (size_t outwards = 1; outwards < 4; ++outwards)
    EXPECT_EQ(run.valueOf("n", outwards), isInlined ? "optimised away" : std::to_string(outwards + 1));
  EXPECT_EQ(run.valueOf("b"), "not yet assigned");
}

// Here each variable has one value all its life, so any label on other bits is a lie.
TEST_P(Variables, NeverLabelOtherBitsAtAnyInstruction) {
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
  Watching run(program + GetParam(), "f", {"2", "3", "5", "7", "11", "26"});
  size_t seen = 0;
  for (; !run.now().outcome(); run.step()) {
    const std::vector<std::string> labels = sightings(run);
    for (const std::string& label : labels) EXPECT_THAT(truths, Contains(label)) << "at step " << run.now().steps();
    seen += labels.size();
  }
  EXPECT_GT(seen, 3 * run.now().steps());
}

INSTANTIATE_TEST_SUITE_P(Options, Variables,
                         testing::Values("", "options opt=0 regs=5", "options opt=2", "options opt=2 regs=4 cpu=v2",
                                         "options locals=stack", "options abi=win64 frame_pointer=on"));

TEST(Owners, AreKnownFromTheFirstInstruction) {
  const Watching run(std::string(kRecursiveFib), "fib", {"4"});
  const RegisterState rdi = registersIn(run.state())[static_cast<size_t>(Reg::Rdi)];
  EXPECT_EQ(render::textOf(rdi.owners), "n");
  EXPECT_FALSE(run.debugger.stackFrameOf(0).slots.front().isAllocated);
}

TEST(Owners, AreAllTheVariablesThatShareAValue) {
  Watching run("func f(n: i64) {\n old = n\n print old\n}", "f", {"4"});
  run.runTo(3);
  const Storage place = run.variable("old").locations.at(0);
  EXPECT_EQ(render::textOf(registersIn(run.state())[static_cast<size_t>(place.reg)].owners), "n, old");
}

TEST(Slots, NameWhereTheyReturnTo) {
  Watching run(std::string(kRecursiveFib), "fib", {"4"});
  run.runTo(5);
  const auto returnsTo = [&](size_t call) {
    return render::returnAddressText(run.state(), cellOf(run.state(), run.slot(call, SlotRole::ReturnAddress)).bits);
  };
  EXPECT_EQ(returnsTo(3), "fib, line 8");
  EXPECT_EQ(returnsTo(0), "outside");
}

TEST(Slots, DoNotShowAnEarlierCallsBytesAsAValue) {
  Watching run(R"(func g(x: i64) {
  print x
  y = add x, 1
  print y
}
func f() {
  call g(1)
  call g(5)
}
options locals=stack)",
               "f", {});
  run.runTo(2);
  run.run();
  EXPECT_EQ(run.valueOf("x"), "5");
  EXPECT_EQ(run.valueOf("y"), "not yet assigned");
  std::vector<Presence> presences;
  for (const SlotState& slot : run.debugger.stackFrameOf(1).slots) {
    if (render::textOf(slot.owners) == "y") presences.push_back(slot.owners[0].presence);
  }
  EXPECT_THAT(presences, testing::ElementsAre(Presence::Unassigned));
}

TEST(Slots, ShowAnArrayAsUnwrittenUntilItIsMade) {
  Watching run("func f() {\n a = slot i16[4]\n store a, 2, -5\n print 1\n}", "f", {});
  EXPECT_EQ(cellOf(run.state(), run.slot(0, SlotRole::StackArray), 2).written, 0);
  EXPECT_EQ(run.valueOf("a"), "not yet assigned");
  run.runTo(4);
  EXPECT_EQ(run.slot(0, SlotRole::StackArray).cellCount, 4U);
  EXPECT_EQ(run.valueOf("a"), "[0, 0, -5, 0]");
  EXPECT_EQ(render::textOf(run.state(), run.variable("a"), true), "[0x0000, 0x0000, 0xfffb, 0x0000]");
}

TEST(OutgoingArguments, HaveTheCalleesNameAndType) {
  Watching run(testing_support::readProjectFile("assets/examples/07-conventions.sir"), "caller", {"7"});
  EXPECT_EQ(run.runTo(16), "8 16");
  for (const char* when : {"in the callee", "at the call"}) {
    const SlotState slot = run.slot(0, SlotRole::Outgoing);
    ASSERT_EQ(render::textOf(slot.owners), "g") << when;
    EXPECT_TRUE(slot.owners[0].isArgument && slot.owners[0].isHeld());
    EXPECT_EQ(render::textOf(run.state(), Value{slot.type, bitsOf(run.state(), slot)}), "7");
    if (run.state().frames().size() > 1) run.move(&Debugger::stepOut, Stride::Instruction, Direction::Backwards);
  }
}

TEST(OutgoingArguments, AreRootsWhileTheCalleeNeedsThem) {
  Watching run(R"(class Box { v: i32 }
func seventh(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32, box: Box) {
  collect
  v = get box, v
  print a, b, c, d, e, f, v
  collect
  print "done"
}
func top() {
  made = new Box
  call seventh(1, 2, 3, 4, 5, 6, made)
})",
               "top", {});
  run.runTo(4);
  const SlotState live = run.slot(0, SlotRole::Outgoing);
  EXPECT_EQ(render::textOf(live.owners), "box");
  EXPECT_EQ(render::textOf(run.state(), Value{live.type, bitsOf(run.state(), live)}), run.valueOf("box"));
  EXPECT_THAT(run.valueOf("box"), testing::StartsWith("Box @"));
  EXPECT_TRUE(live.isRoot);

  run.runTo(7);
  const SlotState dead = run.slot(0, SlotRole::Outgoing);
  EXPECT_FALSE(dead.isRoot || dead.owners.at(0).isHeld());
}

TEST(InTheInterpreter, ADeadVariableIsGoneOnlyIfEveryPathAssignsIt) {
  std::string text = "func f(n: i32) {\n";
  for (int i = 0; i < 70; ++i) text += fmt::format(" filler{} = n\n", i);
  Watching run(text + R"( br n, yes, no
yes:
  some = 1
  all = 1
  jump on
no:
  all = 2
on:
  deopt
  print n
  none = 3
})",
               "f", {"0"});
  EXPECT_EQ(run.runTo(81), "81i");
  EXPECT_EQ(run.valueOf("n"), "0");
  EXPECT_EQ(run.valueOf("filler0"), "optimised away");
  EXPECT_EQ(run.valueOf("all"), "optimised away");
  EXPECT_EQ(run.valueOf("some"), "perhaps not yet assigned");
  EXPECT_EQ(run.valueOf("none"), "not yet assigned");
}

TEST(VirtualObjects, ShowTheirFields) {
  Watching run(R"(class Point { x: i32, y: i32 }
func f(n: i32) {
  p = new Point
  set p, y, n
  print n
  y = get p, y
  print y
}
options opt=2)",
               "f", {"5"});
  run.runTo(5);
  EXPECT_EQ(run.valueOf("p"), "Point {x: 0, y: 5}");
  EXPECT_EQ(render::textOf(run.state(), run.variable("p").locations.at(0)), "virtual");
}

}  // namespace
}  // namespace spillway::inspect
