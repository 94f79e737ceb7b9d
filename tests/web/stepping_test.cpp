#include <string>

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/program/options.h"
#include "tests/web/page.h"
#include "tests/web/reading.h"
#include "tests/web/sheet_reader.h"
#include "web/document/words.h"
#include "web/stepping/stepping_actions.h"
#include "web/stepping/stepping_feature.h"
#include "web/workspace/view_keys.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

constexpr std::string_view kSource = R"(func outer(kept: f64, n: i32) -> f64 {
  got = call inner(n)
  ; a remark
  sum = add got, kept
  ret sum
}
func inner(n: i32) -> f64 noinline {
  cells = slot i32[4]
  store cells, 2, n
  print n
  q = div 12, n
  x: f64 = itof q
  ret x
}
func spin() {
again:
  jump again
}
func sink(n: i32) -> i32 {
  n = call sink(n)
  n = add n, 1
  ret n
}
test outer(0.5, 3) == 4.5
)";

class Stepping : public testing::Test {
 public:
  TestPage workspace{kSource, "https://example.org/"};
  SheetReader bar{[this](Sheet& sheet) { workspace.find<SteppingFeature>()->describe(sheet); }};

 protected:
  const DebugSession& session() const { return *workspace.run().session(); }
  uint32_t line() const { return session().line().number(); }

  void finishWork() {
    while (workspace.work().hasMore) continue;
  }

  void go(Move move, Direction direction = Direction::Forwards) {
    workspace.run().move(move, direction);
    finishWork();
  }

  void runToLine(uint32_t wanted) {
    workspace.run().toggleBreakpoint(wanted);
    go(Move::Run);
  }

  void replace(std::string_view old, std::string_view fresh) {
    std::string text = workspace.document().editor().text();
    workspace.document().editor().amend(text.replace(text.find(old), old.size(), fresh));
    workspace.keys().giveTo(KeyHolder::Source);
    finishWork();
  }

  void openWith(ViewKeys keys) {
    workspace.openLink(*writeLink({std::string(kSource), std::move(keys)}, ""));
    finishWork();
  }
};

TEST_F(Stepping, TheFirstStepStartsTheFirstTest) {
  go(Move::Step);
  EXPECT_EQ(session().callText(), "outer(0.5, 3)");
  EXPECT_EQ(session().now().steps(), 0);
  go(Move::Step);
  EXPECT_EQ(workspace.attention().selectedInstruction(), (InstructionRef{FunctionId{0}, 1}));
}

TEST_F(Stepping, ABadCallSaysWhy) {
  for (const char* call : {"", "outer", ")(", "outer(1)", "outer(1, 2,)", "outer(1, 2.5)", "nothing()"}) {
    EXPECT_FALSE(workspace.run().start(call)) << call;
    EXPECT_NE(workspace.run().callError(), "") << call;
  }
  EXPECT_TRUE(workspace.run().start(" outer ( -1.5 ,0x10 ) "));
  EXPECT_EQ(workspace.run().call(), "outer(-1.5, 16)");
}

TEST_F(Stepping, BreakpointsStopARunBothWays) {
  runToLine(3);
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(4));
  EXPECT_EQ(line(), 4);
  go(Move::Run);
  EXPECT_EQ(session().remark(), "returned 4.5");
  go(Move::Run, Direction::Backwards);
  EXPECT_EQ(line(), 4);
}

TEST_F(Stepping, RunStopsAtABreakpointOnTheFirstInstruction) {
  runToLine(1);
  EXPECT_EQ(session().now().steps(), 0);
}

TEST_F(Stepping, TheStackHasEveryCellOfEveryFrame) {
  runToLine(10);
  const std::vector<std::string> texts = stackTexts(session());
  EXPECT_EQ(texts.front(), "return to = outside");
  EXPECT_THAT(texts, testing::IsSupersetOf({"kept spill = 0.5", "return to = outer, line 2", "cells[2] stack array = 3",
                                            "cells[3] stack array = 0"}));
  EXPECT_THAT(texts, Contains(testing::MatchesRegex("padding, [0-9]+ B = never written")));

  const auto row = StackRows(session().debugger()).rowHolding(session().now().lastWrite().range.address);
  ASSERT_TRUE(row);
  EXPECT_EQ(StackRows(session().debugger())[*row].cell, 2);
}

TEST_F(Stepping, WhoWroteSelectsTheWriter) {
  runToLine(13);
  workspace.run().steer().seekLastWrite(Reg::Xmm0);
  finishWork();
  EXPECT_EQ(session().remark(), "this step wrote xmm0, on line 12");
  EXPECT_THAT(workspace.document().listing()[workspace.attention().selectedInstruction()].text, HasSubstr("cvtsi2sd"));

  workspace.run().steer().seekLastWrite(Reg::R15);
  finishWork();
  EXPECT_EQ(session().remark(), "no instruction has written r15");
}

TEST_F(Stepping, ATrapKeepsItsLineAndItsCalls) {
  ASSERT_TRUE(workspace.run().start("outer(1, 0)"));
  go(Move::Run);
  EXPECT_TRUE(session().hasFailed());
  EXPECT_EQ(line(), 11);
  EXPECT_EQ(session().state().frames().size(), 2);
}

TEST_F(Stepping, ARunOpensItsVariablesAndErrorsCoverThemOnlyForAWhile) {
  go(Move::Step);
  EXPECT_TRUE(workspace.panels().isOpen("variables"));
  replace("func outer", "oops\nfunc outer");
  EXPECT_TRUE(workspace.panels().isOpen("tests"));
  replace("oops\n", "");
  EXPECT_TRUE(workspace.panels().isOpen("variables"));

  workspace.panels().open("tests");
  go(Move::Run);
  EXPECT_TRUE(workspace.panels().isOpen("output"));
}

TEST_F(Stepping, AnOverflowedStackHasAllItsFrames) {
  ASSERT_TRUE(workspace.run().start("sink(0)"));
  go(Move::Run);
  const size_t count = session().state().frames().size();
  EXPECT_GT(count, 100'000);
  EXPECT_EQ(StackRows(session().debugger())[StackRows(session().debugger()).size() - 1].section, count - 1);
  EXPECT_TRUE(StackRows(session().debugger())[StackRows(session().debugger()).headingOf(count / 2)].isHeading);
}

TEST_F(Stepping, AnEndlessRunGoesOnInSlicesUntilItIsStopped) {
  ASSERT_TRUE(workspace.run().start("spin()"));
  workspace.run().move(Move::Run, Direction::Forwards);
  const uint64_t before = session().timeline().progress();
  EXPECT_TRUE(workspace.work().hasMore);
  EXPECT_GT(session().timeline().progress(), before);
  workspace.run().steer().stop();
  EXPECT_EQ(session().remark(), "stopped");
  EXPECT_GT(session().now().steps(), before);
}

TEST_F(Stepping, NothingGoesOnAfterStop) {
  ASSERT_TRUE(workspace.run().start("spin()"));
  workspace.run().move(Move::Run, Direction::Forwards);
  workspace.run().steer().stop();
  EXPECT_FALSE(session().hasWork());
}

TEST_F(Stepping, TheLookAheadCountsWorkAndNotSteps) {
  workspace.open("func churn() {\nagain:\n  a = new i64[100000]\n  jump again\n}\n");
  ASSERT_TRUE(workspace.run().start("churn()"));
  finishWork();
  EXPECT_LT(session().timeline().furthestStep(), DebugSession::kLookAhead / 100);
}

TEST_F(Stepping, AStepDuringARunStartsWhereThatHasGotTo) {
  ASSERT_TRUE(workspace.run().start("spin()"));
  workspace.run().move(Move::Run, Direction::Forwards);
  const uint64_t reached = session().timeline().progress();
  workspace.run().move(Move::Step, Direction::Forwards);
  EXPECT_FALSE(session().isMoving());
  EXPECT_GT(session().now().steps(), reached);
}

TEST_F(Stepping, AStepOnTheWayToANamedOneWaitsForIt) {
  ASSERT_TRUE(workspace.run().start("spin()"));
  workspace.run().steer().seek(300'000);
  ASSERT_TRUE(session().isSeeking());
  workspace.run().move(Move::Step, Direction::Backwards);
  while (session().isMoving()) workspace.work();
  EXPECT_EQ(session().now().steps(), 299'999);
}

TEST_F(Stepping, UndoBringsALinesBreakpointBackWithTheLine) {
  workspace.run().toggleBreakpoint(10);
  workspace.run().toggleBreakpoint(11);
  replace("  print n\n", "");
  replace("  q = div 12, n\n", "");
  EXPECT_THAT(workspace.run().breakpoints().lines(), IsEmpty());
  workspace.undo();
  finishWork();
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(10));
  workspace.undo();
  finishWork();
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(10, 11));
}

TEST_F(Stepping, TheFirstBreakpointStopsARunThatIsUnderWay) {
  for (const bool isOnLine : {true, false}) {
    openWith({});
    ASSERT_TRUE(workspace.run().start("spin()"));
    workspace.run().move(Move::Run, Direction::Forwards);
    const uint64_t reached = session().timeline().progress();
    EXPECT_FALSE(workspace.run().paused());
    EXPECT_FALSE(session().here());
    EXPECT_EQ(session().line(), 0);

    isOnLine ? workspace.run().toggleBreakpoint(17)
             : workspace.run().toggleBreakpoint(InstructionRef{FunctionId{2}, 0});
    ASSERT_TRUE(workspace.run().paused());
    EXPECT_EQ(session().remark(), "at a breakpoint");
    EXPECT_EQ(line(), 17);
    EXPECT_GT(session().now().steps(), reached);
  }
}

TEST_F(Stepping, AnEditKeepsTheStepOnlyInTheSameCode) {
  runToLine(4);
  const uint64_t step = session().now().steps();
  replace("; a remark", "; a longer\n  ; remark");
  EXPECT_EQ(session().now().steps(), step);
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(5));

  replace("add got", "mul got");
  EXPECT_EQ(session().now().steps(), 0);
  go(Move::Run);
  EXPECT_EQ(line(), 5);
}

TEST_F(Stepping, TheRunOutlastsAnErrorButNotItsFunction) {
  ASSERT_TRUE(workspace.run().start("sink(1)"));
  workspace.run().toggleBreakpoint(21);
  replace("func outer", "oops\nfunc outer");
  ASSERT_TRUE(workspace.run().session());
  replace("oops\n", "");
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(21));

  replace("func sink(n: i32) -> i32 {\n  n = call sink(n)\n  n = add n, 1\n  ret n\n}\n", "");
  EXPECT_FALSE(workspace.run().session());
  EXPECT_THAT(workspace.run().breakpoints().lines(), IsEmpty());
  EXPECT_EQ(workspace.run().call(), "outer(0.5, 3)");
}

TEST_F(Stepping, AnInstructionsBreakpointLastsWhileTheInstructionDoes) {
  const InstructionRef conversion = *workspace.document().listing().firstInstructionOn(12);
  workspace.run().toggleBreakpoint(conversion);
  replace("func outer", "func first() {\n}\nfunc outer");
  EXPECT_THAT(workspace.run().breakpoints().instructions(),
              ElementsAre(InstructionRef{FunctionId{2}, conversion.index}));
  workspace.setOption("cpu", "v2");
  EXPECT_THAT(workspace.run().breakpoints().instructions(), IsEmpty());
}

TEST_F(Stepping, ALinkKeepsTheWholeView) {
  EXPECT_THAT(viewKeysOf(workspace), IsEmpty());
  const ViewKeys keys = {{"run", "outer(2.5, -4)"},
                         {"step", "7"},
                         {"break", "4,inner.1"},
                         {"select", "spin.0"},
                         {"tab", "registers"},
                         {"by", "line"},
                         {"hex", "1"}};
  openWith(keys);
  EXPECT_EQ(session().now().steps(), 7);
  EXPECT_EQ(viewKeysOf(workspace), keys);
}

TEST_F(Stepping, ALinksSelectionOutlastsALongWayToItsStep) {
  const ViewKeys keys = {{"run", "spin()"}, {"step", "300000"}, {"select", "inner.1"}};
  workspace.openLink(*writeLink({std::string(kSource), keys}, ""));
  ASSERT_TRUE(session().timeline().isMoving());
  while (session().timeline().isMoving()) workspace.work();
  EXPECT_EQ(viewKeysOf(workspace), keys);
}

TEST_F(Stepping, NonsenseInALinkDoesNoHarm) {
  openWith(
      {{"run", "outer(x)"}, {"break", "0,-1,99999999999,inner.999,.,x.1,,"}, {"select", "inner.-1"}, {"tab", "?"}});
  EXPECT_THAT(viewKeysOf(workspace), IsEmpty());
  openWith({{"run", "outer(1, 2)"}, {"step", "1e3"}});
  EXPECT_THAT(viewKeysOf(workspace), Contains(Pair("step", "0")));
  openWith({{"run", "outer(1, 2)"}, {"step", "3"}, {"stop", "18446744073709551615"}});
  EXPECT_EQ(session().now().steps(), 3);
  openWith({{"run", "outer(1, 2)"}, {"step", "18446744073709551615"}});
  EXPECT_EQ(session().remark(), "returned 7");
}

TEST_F(Stepping, AMistypedCallLeavesTheRunAsItIs) {
  runToLine(4);
  const uint64_t step = session().now().steps();
  bar.type("call", "outer(0.5");
  bar.press("forwards:Step");
  ASSERT_TRUE(workspace.run().session());
  EXPECT_EQ(session().now().steps(), step);
  ASSERT_NE(workspace.run().callError(), "");
  EXPECT_THAT(bar.text("position"), HasSubstr(workspace.run().callError()));

  escapeToRun(workspace);
  EXPECT_EQ(workspace.run().call(), "outer(0.5, 3)");
  bar.type("call", "outer(1, 2)");
  bar.press("forwards:Step");
  EXPECT_EQ(session().callText(), "outer(1, 2)");
}

TEST_F(Stepping, TheProposedCallFollowsTheTestsButATypedOneStays) {
  workspace.open("func square(x: i32) -> i32 {\n  ret x\n}\n; end\n");
  EXPECT_EQ(workspace.run().call(), "square(0)");
  replace("; end", "test square(3)");
  EXPECT_EQ(workspace.run().call(), "square(3)");
  go(Move::Step);
  replace("square(3)", "square(4)");
  EXPECT_EQ(session().callText(), "square(3)");
  bar.press("close");
  EXPECT_EQ(workspace.run().call(), "square(4)");
  bar.type("call", "square(9)");
  replace("square(4)", "square(5)");
  EXPECT_EQ(workspace.run().call(), "square(9)");
}

TEST_F(Stepping, EscapeFromAnEditLetsALongRunFindItsStepAgain) {
  openWith({{"run", "sink(0)"}, {"step", "150000"}});
  workspace.keys().giveTo(KeyHolder::Source);
  workspace.document().editor().amend(std::string(kSource) + "; more");
  workspace.catchUp();
  ASSERT_TRUE(session().isSeeking());
  escapeToRun(workspace);
  EXPECT_TRUE(workspace.keys().areWith(KeyHolder::Listing));
  EXPECT_EQ(session().intendedStep(), 150'000);
  escapeToRun(workspace);
  EXPECT_EQ(session().remark(), "stopped") << "a second Escape does stop it";
}

TEST_F(Stepping, StopKeepsItsPlaceOnceItHasDoneItsWork) {
  bar.enter("call", "spin()");
  bar.press("forwards:Run");
  bar.press("halt");
  EXPECT_EQ(session().remark(), "stopped");
  EXPECT_THAT(bar.text(), HasSubstr("(Stop)"));
}

TEST_F(Stepping, TheDescriptionStepsBothWaysAndSaysWhereTheRunIs) {
  bar.press("breaks");
  bar.enter("break", "12");
  EXPECT_THAT(bar.text("breakpoints"), HasSubstr("Breakpoints: line 12."));
  bar.press("forwards:Run");
  EXPECT_THAT(bar.text("position"),
              HasSubstr(", at a breakpoint. In inner, line 12: x: f64 = itof q. Next instruction: "));
  bar.press("stride");
  bar.press("forwards:Step");
  EXPECT_THAT(bar.text("position"), HasSubstr("In inner, line 13: ret x. Now x is 4."));
  bar.press("break:here");
  bar.type("break", " 12 ");
  bar.press("break:toggle");
  EXPECT_THAT(workspace.run().breakpoints().lines(), ElementsAre(13));
  bar.press("backwards:Out");
  EXPECT_EQ(line(), 2);
  bar.type("timeline", "1");
  EXPECT_EQ(session().now().steps(), 1);

  for (const char* typed : {"", "x", "0", "26", "99999999999"}) {
    bar.enter("break", typed);
    EXPECT_THAT(bar.text("breakpoints"), HasSubstr("from 1 to 25")) << typed;
  }
}

TEST(Words, ReadAsPeopleWriteThem) {
  EXPECT_EQ(withCommas(999), "999");
  EXPECT_EQ(withCommas(1'000'000), "1,000,000");
  EXPECT_EQ(quotedForShell("it's"), R"('it'\''s')");
}

}  // namespace
}  // namespace spillway::web
