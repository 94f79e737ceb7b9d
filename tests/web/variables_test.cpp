#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/render/values.h"
#include "tests/support/compile.h"
#include "tests/web/page.h"
#include "tests/web/reading.h"
#include "web/run/variable_words.h"
#include "web/workspace/view_keys.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;
using testing_support::readProjectFile;

class RunInPage : public testing::Test {
 public:
  TestPage workspace{"", ""};

 protected:
  const DebugSession& session() const { return *workspace.run().session(); }

  void go(Move move, Direction direction = Direction::Forwards) {
    workspace.run().move(move, direction);
    finishWork(workspace);
  }

  /// Opens a text, and runs a call until it comes to a line for the `visit`th time.
  void runTo(std::string_view text, std::string_view call, uint32_t line, int visit = 1) {
    workspace.open(text);
    ASSERT_FALSE(workspace.document().hasErrors());
    workspace.run().setCall(std::string(call));
    workspace.run().toggleBreakpoint(line);
    for (int count = 0; count < visit; ++count) go(Move::Run);
    ASSERT_EQ(session().line(), line);
    workspace.run().toggleBreakpoint(line);
  }

  /// "inlined f:3", "n = 2", and with a star if it has changed.
  std::string textOfRow(uint64_t row) const {
    const inspect::RunState& state = session().state();
    const auto [depth, index] = session().variables()[row];
    const inspect::Frame& frame = state.frames()[depth];
    if (!index)
      return fmt::format("{} {}:{}", render::nameOf(frame.is), state.functionOf(depth).name, frame.line.number());
    const VariableList::Entry& entry = session().variables().entriesAt(depth)[*index];
    return fmt::format("{} = {}{}", entry.declared->name, render::textOf(state, entry), entry.hasChanged ? " *" : "");
  }

  std::vector<std::string> rows() const {
    std::vector<std::string> texts;
    for (uint64_t row = 0; row < session().variables().size(); ++row) texts.push_back(textOfRow(row));
    return texts;
  }

  std::vector<std::string> roots() const {
    std::vector<std::string> texts;
    for (const inspect::Root& root : session().heap().roots)
      texts.push_back(fmt::format("{} in {}", render::textOf(root.owners), render::placeOf(session().state(), root)));
    return texts;
  }
};

const std::string kSquares = "assets/examples/17-variables.sir";

TEST_F(RunInPage, TheListHasInlinedFramesInnermostFirst) {
  runTo(readProjectFile(kSquares), "sum_squares(3)", 26, 2);
  EXPECT_THAT(rows(),
              ElementsAre("inlined square:26", StartsWith("x = 2"), "half = optimised away", "third = optimised away",
                          "y = not yet assigned", "compiled sum_squares:14", StartsWith("n = 1"),
                          StartsWith("total = 9"), StartsWith("old = 2"), StartsWith("sq = ")));
}

TEST_F(RunInPage, WhatHasChangedIsMarkedInBothDirectionsButNotAfterAJump) {
  runTo(readProjectFile(kSquares), "sum_squares(3)", 15);
  workspace.run().setStride(Stride::Line);
  go(Move::Step);
  EXPECT_THAT(rows(), ElementsAre("compiled sum_squares:16", "n = 2", "total = 9 *", "old = 3", "sq = 9"));
  const uint64_t step = session().now().steps();
  go(Move::Step, Direction::Backwards);
  EXPECT_THAT(rows(), ElementsAre("compiled sum_squares:15", "n = 2", "total = 0 *", "old = 3", "sq = 9"));
  workspace.run().steer().seek(step);
  EXPECT_THAT(rows(), Not(Contains(HasSubstr("*"))));
}

TEST_F(RunInPage, ALinkAndAnEditComeBackToTheSameStopOfAStep) {
  runTo(readProjectFile(kSquares), "sum_squares(3)", 14);
  ASSERT_THAT(viewKeysOf(workspace), Contains(testing::Key("stop")));
  EXPECT_EQ(workspace.selectedLine(), 14);
  workspace.openLink(*workspace.link());
  EXPECT_EQ(session().line(), 14);
  workspace.document().editor().amend(workspace.document().editor().text() + "; more\n");
  finishWork(workspace);
  EXPECT_EQ(session().line(), 14);
}

TEST_F(RunInPage, ARegisterHasAllItsOwners) {
  runTo(readProjectFile(kSquares), "sum_squares(3)", 11);
  const inspect::RegisterState rdi = inspect::registersIn(session().state())[static_cast<size_t>(Reg::Rdi)];
  EXPECT_THAT(readRegister(session().debugger(), rdi, false).names, ElementsAre("n", "old"));
  EXPECT_EQ(wordsForOwners(session().state(), rdi.owners), "n and old of sum_squares");
}

TEST_F(RunInPage, AVariableIsLitInItsOwnFrameAlone) {
  runTo(readProjectFile("tests/inspect/inputs/copy.sir"), "fact(4)", 9, 3);
  const std::vector<inspect::VariableState> variables = inspect::variablesIn(session().state(), 0);
  const VariableId old = variables[1].variable;
  ASSERT_EQ(variables[1].declared->name, "old");
  const auto litValues = [&] {
    std::vector<std::string> values;
    for (size_t depth = 0; depth < session().state().frames().size(); ++depth) {
      for (const inspect::SlotState& slot : StackSection(session().debugger(), depth).slots) {
        if (workspace.litVariable()->isAmong(slot.owners))
          values.push_back(readCell(session().state(), slot, 0, false).value);
      }
    }
    return values;
  };
  workspace.attention().point(subjectOf(session().state(), 0, old));
  EXPECT_THAT(litValues(), ElementsAre("4"));
  workspace.attention().point(subjectOf(session().state(), 1, old));
  EXPECT_THAT(litValues(), ElementsAre("3"));
  workspace.attention().point(Subject{Subject::Is::Variable, FunctionId{}, indexOf(old)});
  EXPECT_EQ(workspace.litVariable()->depth, 2) << "a name in the source is the innermost call's";
}

TEST_F(RunInPage, TheListReachesEveryFrameOfAnOverflowedStack) {
  workspace.open(readProjectFile("assets/examples/05-recursion.sir"));
  workspace.run().setCall(std::string("bottomless(7)"));
  go(Move::Run);
  const size_t frames = session().state().frames().size();
  ASSERT_GT(frames, 100'000);
  ASSERT_EQ(session().variables().size(), 2 * frames);
  EXPECT_EQ(session().variables()[2 * frames - 1].depth, 0);
  EXPECT_EQ(session().variables().rowOf({frames / 2, FunctionId{1}, {}}), 2 * (frames - frames / 2) - 1);
  EXPECT_EQ(textOfRow(2 * frames - 2), "compiled bottomless:22");
}

TEST_F(RunInPage, AReferenceShowsWhatItPointsAt) {
  constexpr std::string_view kObjects = R"(class P { x: i32, to: P }
func f() {
  p = new P
  set p, x, 5
  a = new i32[2]
  store a, 1, 7
  call keep(p, a)
}
func keep(p: P, a: i32[]) noinline {
})";
  runTo(kObjects, "f()", 7);
  EXPECT_EQ(contentsOf(session(), session().variables().entriesAt(0)[0]), "{to: null, x: 5}") << "as in memory";
  EXPECT_EQ(contentsOf(session(), session().variables().entriesAt(0)[1]), "[0, 7]");
}

TEST_F(RunInPage, AStackSlotHasNoValueBeforeItsVariableIsAssigned) {
  constexpr std::string_view kTwice = R"(options locals=stack
func inner(x: i32) -> i32 {
  y = add x, 1
  z = mul y, 100
  ret z
}
func outer() -> i32 {
  a = call inner(5)
  a = call inner(6)
  ret a
})";
  runTo(kTwice, "outer()", 4, 2);
  EXPECT_THAT(stackTexts(session()), IsSupersetOf({"y local = 7", "z local = not yet assigned"}));
  do {
    EXPECT_THAT(stackTexts(session()),
                Not(Contains(testing::MatchesRegex("x local = 5|y local = 6|z local = 600|local.* = [0-9]+"))));
    go(Move::Step, Direction::Backwards);
  } while (session().state().frames().size() == 2);
}

TEST_F(RunInPage, AnOutgoingArgumentHasItsCalleeItsNameAndItsType) {
  runTo(readProjectFile("assets/examples/07-conventions.sir"), "caller(7)", 16);
  EXPECT_THAT(stackTexts(session()), Contains("g seven's i64 = 7"));

  constexpr std::string_view kReference = R"(class P { x: i32 }
func seven(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32, p: P) -> i32 noinline {
  collect
  x = get p, x
  ret x
}
func top() -> i32 {
  made = new P
  x = call seven(1, 2, 3, 4, 5, 6, made)
  ret x
})";
  runTo(kReference, "top()", 3);
  EXPECT_THAT(stackTexts(session()), Contains("p seven's P = P @0"));
  EXPECT_THAT(roots(), Contains(StartsWith("p in ")));
}

TEST_F(RunInPage, ADeadReferenceIsNoRootAndThenStale) {
  runTo(readProjectFile("tests/inspect/inputs/dead-root.sir"), "f(1)", 11);
  EXPECT_THAT(roots(), ElementsAre(StartsWith("keep in rsp+")));
  EXPECT_THAT(stackTexts(session()), IsSupersetOf({"junk local = stale @0", "keep local = Node @0"}));
}

TEST_F(RunInPage, ASavedReferenceIsARootOnlyWhereItWasSaved) {
  runTo(readProjectFile("tests/inspect/inputs/saved-root.sir"), "build(1)", 8, 2);
  EXPECT_THAT(roots(), Contains(StartsWith("a in ")).Times(1));
  EXPECT_THAT(roots(), Contains(StartsWith("a in rsp+")));
}

TEST_F(RunInPage, AFailureKeepsItsCallsAndItsOperands) {
  constexpr std::string_view kFailing = R"(class Oops { code: i32 }
func divide(a: i32, b: i32) -> i32 {
  guard 0, slowly
slowly:
  q = div a, b
  ret q
}
func raise(code: i32) -> i32 {
  oops = new Oops
  set oops, code, code
  throw oops
}
func top(which: i32) -> i32 {
  br which, one, other
one:
  r = call divide(12, 0)
  ret r
other:
  r = call raise(9)
  ret r
})";
  runTo(kFailing, "top(1)", 16);
  go(Move::Run);
  EXPECT_THAT(rows(), IsSupersetOf({"interpreted divide:5", "a = 12", "b = 0", "compiled top:16"}));
  EXPECT_THAT(stackTexts(session()), IsSupersetOf({"a i32 = 12", "b i32 = 0", "return to = top, line 16"}));

  runTo(kFailing, "top(0)", 19);
  go(Move::Run);
  ASSERT_TRUE(session().hasFailed());
  EXPECT_THAT(rows(), IsSupersetOf({testing::EndsWith(" raise:11"), testing::EndsWith(" top:19")}));
  EXPECT_THAT(rows(), Contains("oops = Oops @0"));
}

constexpr std::string_view kSwitch = R"(func pick(k: i32) -> i32 {
  r = 1
  switch k, done, [first, second]
first:
  ; nothing to do
  jump done
second:
  print k
  r = 2
done:
  ret r
}
test pick(1) == 2
)";

TEST_F(RunInPage, ABreakpointOnALineWithNoCodeStaysThereAndSaysSo) {
  workspace.open(std::string(kSwitch) + "func idle() {\n  x = 1\n  jump end\nend:\n  print 2\n}\n");
  for (const uint32_t line : {15, 16}) {
    workspace.run().toggleBreakpoint(line);
    EXPECT_TRUE(workspace.run().breakpoints().isIdle(line));
    ASSERT_TRUE(workspace.notices().current());
    EXPECT_THAT(workspace.notices().current()->message, StartsWith(fmt::format("Line {} has no code", line)));
  }
  workspace.run().toggleBreakpoint(4);
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(6, 15, 16)) << "a label stands for its own statement";
  go(Move::Run);
  EXPECT_EQ(session().remark(), "returned 2");

  workspace.run().toggleBreakpoint(13);
  EXPECT_THAT(workspace.notices().current()->message, StartsWith("Line 13 is in no function"));
  workspace.setOption("locals", "stack");
  EXPECT_FALSE(workspace.run().breakpoints().isIdle(16)) << "x = 1, now a store, has moved down a line";
}

TEST_F(RunInPage, ALinksBreakpointsDoNotCancelEachOther) {
  workspace.openLink(*writeLink({std::string(kSwitch), {{"break", "7,8,8,11"}}}, ""));
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(8, 11));
  EXPECT_FALSE(workspace.notices().current());
}

TEST_F(RunInPage, AfterADeoptimisationTheKeysAreAboutTheInterpretersLineAndCalls) {
  workspace.open(readProjectFile("assets/examples/16-inlining.sir"));
  workspace.run().seekCount(Counter::Deopts, Direction::Forwards);
  for (const uint32_t line : {21, 26, 27}) {
    EXPECT_EQ(session().line(), line);
    EXPECT_EQ(workspace.selectedLine(), line);
    go(Move::Step);
  }
  ASSERT_EQ(session().line(), 14);
  go(Move::Over, Direction::Backwards);
  EXPECT_EQ(session().state().frames().size(), 1);
  EXPECT_LE(session().line(), 13);
}

TEST_F(RunInPage, ByLineAnInlinedCallIsACall) {
  runTo(readProjectFile(kSquares), "sum_squares(3)", 14);
  workspace.run().setStride(Stride::Line);
  go(Move::Over);
  EXPECT_EQ(session().line(), 15);
  go(Move::Over, Direction::Backwards);
  EXPECT_EQ(session().line(), 14);
  go(Move::Step);
  EXPECT_EQ(session().line(), 26);
  go(Move::Out);
  EXPECT_EQ(session().line(), 15);
}

}  // namespace
}  // namespace spillway::web
