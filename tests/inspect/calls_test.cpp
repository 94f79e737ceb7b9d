// What the reports and the debugger say of tail calls, calls through pointers, variadic functions and switches.

#include <gmock/gmock.h>

#include "core/inspect/code/machine_flow.h"
#include "core/render/listing.h"
#include "core/render/views.h"
#include "tests/inspect/watching.h"

namespace spillway::inspect::calls {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;
using testing_support::reportOnLast;

std::vector<std::string> notesOf(const FunctionReport& report) {
  std::vector<std::string> notes;
  for (const InstructionReport& instruction : report.instructions) notes.push_back(render::textOf(instruction.note));
  return notes;
}

constexpr const char* kChain = R"(func last(x: i32) -> i32 {
  print x
  ret x
}
func middle(x: i32) -> i32 {
  tail last(x)
}
func top(x: i32) -> i32 {
  y: i32 = call *(select x, (addr middle), null)(x)
  print y
  ret y
}
)";

TEST(TailCall, TakesItsCallersPlaceInTheStack) {
  Watching run(kChain, "top", {"3"});
  EXPECT_EQ(run.runTo(6), "9 6");
  run.debugger.setBreakpoints({}, {});
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line), "9 2");
  EXPECT_EQ(run.valueOf("x"), "3");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line, Direction::Backwards), "9 6");
  EXPECT_EQ(run.move(&Debugger::stepOut, Stride::Line), "10");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Line, Direction::Backwards), "9");
}

TEST(TailCall, LeavesOneFrameForAChainThatNeedsMoreRoom) {
  for (const std::string options : {"options abi=sysv\n", "options abi=win64 opt=2\n"}) {
    const auto compilation = testing_support::compile(
        options + testing_support::readProjectFile("tests/regressions/meaning/tail_calls.sir"));
    for (const char* function : {"after_a_chain", "spun", "interpreted"}) {
      const Call call = *parseCall(*compilation, function, std::vector<std::string>{"9"});
      stepper::Machine machine(compilation->image(), launchOf(*compilation, call));
      size_t deepest = 0;
      for (; !machine.outcome(); machine.step()) deepest = std::max(deepest, machine.calls().size());
      EXPECT_LE(deepest, 3U) << options << function;
    }
  }
}

TEST(TailCall, SaysWhatEachPartIsFor) {
  const FunctionReport report = reportOnLast(R"(func f(n: i32) -> i32 {
  tail printf("", n, n, n, n, n, n)
}
)");
  EXPECT_THAT(notesOf(report),
              IsSupersetOf({"pass argument 7", "is there room for the arguments?", "replace our own arguments",
                            "tail call", "no room: call, once for the chain"}));
}

// Every panel is drawn at every step of each test, and the stack always has its frames.
TEST(NewCalls, CanBeWatchedAtEveryStep) {
  constexpr uint64_t kMostSteps = 150;
  for (const char* file : {"calls", "tail_calls", "aggregates", "variadics"}) {
    const std::string text = testing_support::readProjectFile(fmt::format("tests/regressions/meaning/{}.sir", file));
    for (const std::string options : {"options opt=2\n", "options opt=0 abi=win64 frame_pointer=on\n"}) {
      const auto compilation = testing_support::compile(options + text);
      for (const FunctionId id : compilation->functionsToShow())
        EXPECT_FALSE(flowOfMachineCode(*compilation, id, reportOn(*compilation, id)).blocks.empty());
      for (const claims::Test& test : compilation->claims().tests) {
        Watching run(compilation, compilation->function(test.call.function).name,
                     argumentTexts(*compilation, test.call));
        for (; !run.now().outcome() && run.now().steps() < kMostSteps; run.step()) {
          ASSERT_FALSE(run.state().frames().empty()) << test.title << " at step " << run.now().steps();
          for (size_t call = 0; call < run.state().activations().size(); ++call) run.debugger.stackFrameOf(call);
          variablesIn(run.state(), run.state().frames().size() - 1);
        }
      }
    }
  }
}

TEST(StructsByValue, HaveTheirPlacesInHeadingsAndFrames) {
  const auto compilation = testing_support::compile(R"(struct Mixed { n: i64, x: f64 }
struct Big { words: i64[3] }
func grow(m: Mixed, ...) -> Big {
  ret (addr m)
}
func f(p: ptr) {
  call grow(p, 0.5) into p
}
)");
  EXPECT_EQ(render::headingOf(*compilation, FunctionId{0}),
            "func grow(m: Mixed in rsi and xmm0, ...) -> Big in memory at rdi");
  const FunctionReport caller = reportOn(*compilation, FunctionId{1});
  EXPECT_EQ(caller.frame.slots[0].reason, SlotReason::OutgoingStructResult);
  EXPECT_THAT(notesOf(caller),
              IsSupersetOf({"the result's address", "al counts the vector arguments", "fetch the result"}));
}

std::string remarkOnSwitchBy(std::string_view keys) {
  const std::string text =
      fmt::format("options opt=0\nfunc f(n: i32) {{\nswitch n, other, [{}]\na:\nprint 1\nother:\n}}\n", keys);
  return reportOnLast(text).remarks.at(0).text;
}

TEST(SwitchByKeys, SaysWhyItIsATableOrASearch) {
  EXPECT_EQ(remarkOnSwitchBy("1: a, 2: a"), "switch by comparisons: 2 keys, and a table takes 4");
  EXPECT_EQ(remarkOnSwitchBy("10: a, 11: a, 13: a, 17: a"),
            "switch by a jump table: 4 keys from 10 to 17 fill enough of its 8 entries");
  EXPECT_THAT(remarkOnSwitchBy("1: a, 10: a, 100: a, 1000: a"), HasSubstr("a binary search"));
  EXPECT_THAT(remarkOnSwitchBy("1: a, 2: a, 3: a, 4: a, 1000: a"), HasSubstr("1 jump table and 1 single key"));
}

TEST(SwitchByKeys, NamesItsTablesEntriesByTheirKeys) {
  const FunctionReport report =
      reportOnLast("func f(n: i32) {\nswitch n, other, [-1: a, 0: a, 1: a, 3: a]\na:\nprint 1\nother:\n}\n");
  EXPECT_EQ(render::textOfEntry(report.contents.jumpTables.at(0), 0, report), "-1 → a");
  EXPECT_EQ(render::textOfEntry(report.contents.jumpTables.at(0), 3, report), "2 → other");
}

}  // namespace
}  // namespace spillway::inspect::calls
