#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/compile.h"
#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class RunPanels : public testing::Test {
 public:
  TestPage page{""};

 protected:
  static constexpr std::string_view kNames[] = {"variables", "stack",     "registers", "output",
                                                "counters",  "safepoint", "heap"};

  Feature& feature(std::string_view name) const {
    const auto isNamed = [name](const Panels::Entry& entry) { return entry.row().name == name; };
    return std::find_if(page.panels().all().begin(), page.panels().all().end(), isNamed)->feature();
  }

  SheetReader readerOf(std::string_view name) const {
    return SheetReader([&described = feature(name)](Sheet& sheet) { described.describe(sheet); });
  }

  std::string textOfPanel(std::string_view name) const { return readerOf(name).text(); }

  std::vector<std::string_view> thoseOfUse() const {
    std::vector<std::string_view> names;
    for (const std::string_view name : kNames) {
      if (feature(name).hasSomethingToSay()) names.push_back(name);
    }
    return names;
  }

  void openFile(const std::string& path) { page.open(testing_support::readProjectFile(path)); }

  void runTo(uint32_t line, int visits = 1) {
    page.run().toggleBreakpoint(line);
    for (int visit = 0; visit < visits; ++visit) page.run().move(Move::Run, Direction::Forwards);
  }
};

TEST_F(RunPanels, HaveSomethingToSayOnlyOfWhatTheProgramCanDo) {
  page.open("func f(n: i32) -> i32 {\n  n = call f(n)\n  n = div 1, n\n  ret n\n}\n");
  EXPECT_THAT(thoseOfUse(), IsEmpty());
  page.run().move(Move::Step, Direction::Forwards);
  EXPECT_THAT(thoseOfUse(), ElementsAre("variables", "stack", "registers"));
  page.open("func f() {\n  print 1\n}\n");
  page.run().move(Move::Step, Direction::Forwards);
  EXPECT_THAT(thoseOfUse(), ElementsAre("variables", "stack", "registers", "output"));
  openFile("assets/examples/14-guard.sir");
  EXPECT_THAT(thoseOfUse(), ElementsAre("counters", "safepoint"));
  openFile("assets/examples/13-collector.sir");
  EXPECT_THAT(thoseOfUse(), ElementsAre("counters", "safepoint", "heap"));
}

TEST_F(RunPanels, TestsLeadToTheirLinesAndTheirRuns) {
  page.open("func f(n: i32) -> i32 {\n  print n\n  ret n\n}\ntest f(1) == 1\ntest f(2) == 3\n");
  finishWork(page);
  SheetReader tests = readerOf("tests");
  EXPECT_THAT(tests.text("passed:5"), HasSubstr("f(1) == 1, line 5: passed"));
  EXPECT_THAT(tests.text("failed:6"), HasSubstr("returned 2"));
  EXPECT_TRUE(page.document().tests().claims()[1].onStepper) << "a failing test runs on the stepper too";
  tests.press("go:6");
  EXPECT_EQ(page.document().editor().caretLine(), 5);
  tests.press("debug:6");
  EXPECT_EQ(page.run().session()->callText(), "f(2)");

  page.document().editor().amend("func f() {\n  print m\n}\n");
  finishWork(page);
  EXPECT_THAT(tests.text(), AllOf(HasSubstr("Error on line 2, column 9: "), Not(HasSubstr("passed"))));
  tests.press("go:message:0");
  EXPECT_EQ(page.document().editor().selection().caret, 19);
}

TEST_F(RunPanels, TellOfACopyAndOfItsCallers) {
  openFile("tests/inspect/inputs/copy.sir");
  runTo(9, 2);
  EXPECT_THAT(textOfPanel("variables"),
              AllOf(HasSubstr("fact is at line 9 (depth 2)"), HasSubstr("old | 3 | i32 | rbx"),
                    HasSubstr("old | 4 | i32 | rsp+0"), HasSubstr("r | not yet assigned")));
  EXPECT_THAT(textOfPanel("stack"), AllOf(HasSubstr("Call 1: fact waits at line 9"),
                                          HasSubstr("rsp+0 | old caller's rbx | 4 | rsp points here, last write")));
  SheetReader registers = readerOf("registers");
  EXPECT_THAT(registers.text("register:rdi"), HasSubstr("rdi | n i32 | 2, changed"));
  registers.press("hex");
  EXPECT_THAT(textOfPanel("variables"), HasSubstr("old | 0x"));
  registers.press("writer:rdi");
  EXPECT_EQ(page.run().session()->remark(), "this step wrote rdi, on line 8");
  readerOf("stack").press("writer:rsp+0");
  EXPECT_EQ(page.run().session()->remark(), "this step wrote old, on line 2");
}

TEST_F(RunPanels, TellOfACollection) {
  openFile("assets/examples/13-collector.sir");
  SheetReader counters = readerOf("counters");
  counters.press("forwards:collections");
  EXPECT_THAT(counters.text("counter:tlabSeqInit"), HasSubstr("tlabSeqInit | 5 | "));
  EXPECT_TRUE(page.panels().isOpen("heap"));
  EXPECT_THAT(textOfPanel("heap"), AllOf(HasSubstr("1 collection so far. Objects take 96 B"), HasSubstr("| @4000000"),
                                         HasSubstr("@4000000, moved from @80 | Node | mark: 0, next: @4000020")));
}

TEST_F(RunPanels, TellOfBlocksAndThePointersToThem) {
  openFile("assets/examples/22-pointers.sir");
  runTo(27);
  EXPECT_TRUE(page.panels().isOpen("memory"));
  EXPECT_THAT(textOfPanel("memory"),
              AllOf(HasSubstr("3 blocks live, 0 freed"), HasSubstr("ptr[1], slot of sum"), HasSubstr("| → block 3"),
                    HasSubstr("16 B, malloc on line 7"), HasSubstr("| 03 00 00 00 ?? ?? ?? ?? |")));
  page.run().move(Move::Run, Direction::Forwards);
  EXPECT_THAT(textOfPanel("memory"),
              AllOf(HasSubstr("2 blocks live, 1 freed"), HasSubstr("freed by free on line 27; was 16 B"),
                    HasSubstr("| → freed block 3"), HasSubstr("| block 2\n")));
}

TEST_F(RunPanels, TellOfFieldsAndPaddingAndOpenLongData) {
  page.open(
      "struct S { a: i8, b: i32, p: ptr }\ndata s: S = {1, -2, (offset big, 4000)}\ndata big: i16[2000]\n"
      "const t = \"hi\"\nfunc f() {\n}\ntest f()\n");
  page.run().move(Move::Step, Direction::Forwards);
  SheetReader memory = readerOf("memory");
  EXPECT_THAT(memory.text(),
              AllOf(HasSubstr("01 00 00 00 fe ff ff ff | a: 1, b: -2, 3 B padding"), HasSubstr("p: → end of big"),
                    HasSubstr("68 69 00 | \"hi\""), HasSubstr("+64 | 3,936 B more"), Not(HasSubstr("[32]: 0"))));
  memory.press(fmt::format("memory:{:x}", page.document().compilation()->addressOf(DataId{1}) + 64));
  EXPECT_THAT(memory.text(), AllOf(HasSubstr("[32]: 0"), HasSubstr("+576 | 3,424 B more")));
}

TEST_F(RunPanels, LeadFromAnObjectionToThatVisitOfItsLine) {
  openFile("assets/examples/24-overrun.sir");
  finishWork(page);
  readerOf("tests").press("debug:25");
  finishWork(page);
  EXPECT_EQ(page.run().session()->line(), 17);
  EXPECT_THAT(textOfPanel("memory"), AllOf(HasSubstr("| return address\n"), HasSubstr("| → outside")));
  page.run().setStride(Stride::Line);
  page.run().move(Move::Step, Direction::Forwards);
  EXPECT_THAT(textOfPanel("memory"), Not(HasSubstr("| → outside")));
  page.run().move(Move::Run, Direction::Forwards);
  EXPECT_THAT(textOfPanel("output"), HasSubstr("and yet here we are"));
}

TEST_F(RunPanels, SayWhenTheLineOfAnObjectionHasNoCode) {
  page.open("func f(p: ptr) {\n  x: i32 = read p\n}\ntest f(null)\n");
  finishWork(page);
  readerOf("tests").press("debug:4");
  finishWork(page);
  ASSERT_TRUE(page.notices().current());
  EXPECT_THAT(page.notices().current()->message, HasSubstr("never comes to line 2"));
}

TEST_F(RunPanels, TellOfADeoptimisation) {
  openFile("assets/examples/16-inlining.sir");
  SheetReader safepoint = readerOf("safepoint");
  page.select(InstructionRef{});
  safepoint.press("offer:0");
  EXPECT_THAT(safepoint.text(), AllOf(HasSubstr("guard in area"), HasSubstr("h | local | i32 | rsi\n")));
  readerOf("counters").press("forwards:deopts");
  EXPECT_THAT(safepoint.text(), AllOf(HasSubstr("Deoptimised"), HasSubstr("h | local | i32 | rsi | 7")));
  EXPECT_THAT(textOfPanel("stack"), HasSubstr("local | x i32 | 5000 | in the interpreter"));
}

TEST_F(RunPanels, TestsLeadToTheSimplestFailingCall) {
  page.open(
      "func f(n: i32) -> i32 { ret (min n, 99) }\nfunc g(n: i32) -> i32 { ret n }\ntest f(any) like g\n"
      "test g(1..3) like g\nexpect f.source contains \"min\"\n");
  finishWork(page);
  SheetReader tests = readerOf("tests");
  EXPECT_THAT(tests.text("passed:4"), HasSubstr("agreed with the model on 3 calls"));
  EXPECT_THAT(tests.text("passed:5"), HasSubstr("passed"));
  tests.press("debug:3");
  EXPECT_EQ(page.run().session()->callText(), "f(100)");
}

TEST_F(RunPanels, TakeStandardInputAndKeepItInLinks) {
  page.open("func main() {\n  call putchar((call getchar()))\n}\n");
  EXPECT_THAT(thoseOfUse(), ElementsAre("output"));
  readerOf("output").type("input", R"(é "q"\n)");
  TestPage other("");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.run().input(), R"(é "q"\n)");

  readerOf("output").enter("input", "xy");
  ASSERT_TRUE(other.openLink(*page.link()));
  other.run().move(Move::Run, Direction::Forwards);
  finishWork(other);
  EXPECT_EQ(other.run().session()->now().output(), "x");
}

TEST_F(RunPanels, TurnToTheEndOfALongOutputAndOfADeepStack) {
  page.open(
      "func f(n: i32) {\n  print n\n  m = add n, 1\n  more = lt m, 500\n  br more, on, last\non:\n  call f(m)\n  print "
      "n\n"
      "  ret\nlast:\n  print 1000\n}\n");
  runTo(11);
  EXPECT_THAT(textOfPanel("output"), AllOf(HasSubstr("Rows 401 to 500 of 500"), HasSubstr("499")));
  EXPECT_THAT(textOfPanel("stack"), AllOf(HasSubstr("Call 500: f is at line 11"), Not(HasSubstr("Call 1:"))));
  SheetReader variables = readerOf("variables");
  variables.press("variables:later");
  EXPECT_THAT(variables.text(), AllOf(HasSubstr("(depth 450)"), Not(HasSubstr("(depth 451)"))));
}

TEST_F(RunPanels, DescribeEveryStepAndNoneWhileTheRunMoves) {
  for (const std::string name : {"15-locks", "21-masks"}) {
    openFile("assets/examples/" + name + ".sir");
    do {
      for (const std::string_view panel : kNames) ASSERT_NE(textOfPanel(panel), "") << name << ' ' << panel;
      ASSERT_THAT(textOfPanel("stepping"), HasSubstr("Step back"));
      page.run().move(Move::Step, Direction::Forwards);
    } while (!page.run().session()->now().outcome());
  }
  page.open("func spin() {\nagain:\n  a = new i32[1]\n  print 1\n  jump again\n}\n");
  page.run().move(Move::Run, Direction::Forwards);
  for (const std::string_view panel : {"variables", "stack", "registers", "output", "heap"})
    EXPECT_EQ(textOfPanel(panel), "Running…");
}

}  // namespace
}  // namespace spillway::web
