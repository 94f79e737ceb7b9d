#include <random>

#include <gmock/gmock.h>

#include "core/base/line_diff.h"
#include "core/render/slots.h"
#include "shell/fuzz/random_program.h"
#include "tests/support/compile.h"
#include "tests/web/page.h"
#include "tests/web/reading.h"
#include "web/code/listing_rows.h"
#include "web/counters/counter_sites.h"
#include "web/run/readings.h"
#include "web/run/variable_words.h"
#include "web/workspace/view_keys.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using testing::ElementsAre;

std::string example(const std::string& name) {
  return testing_support::readProjectFile("assets/examples/" + name + ".sir");
}

/// Asks all that the panels would of the present step, and gives the number of the stack's rows.
size_t readEverything(const DebugSession& session) {
  for (const inspect::RegisterState& reg : inspect::registersIn(session.state()))
    EXPECT_NE(readRegister(session.debugger(), reg, false).value, "");
  for (const Reading& reading : readStack(session)) EXPECT_NE(reading.value, "");
  for (uint64_t index = 0; index < session.variables().size(); ++index) {
    const auto [depth, entry] = session.variables()[index];
    const Help help = entry ? helpOnVariable(session, session.variables().entriesAt(depth)[*entry], false)
                            : helpOnFrame(session.state(), depth);
    EXPECT_NE(help.heading, "");
  }
  EXPECT_LE(session.heap().top, session.heap().tlabEnd);
  return static_cast<size_t>(StackRows(session.debugger()).size());
}

TEST(Details, ReadEveryStepOfTheExamplesUnderStress) {
  for (const std::string name : {"13-collector", "14-guard", "15-locks", "16-inlining", "20-vectors", "21-masks"}) {
    for (const std::string options :
         {"", "options stress=gc regs=4", "options stress=deopt locals=stack", "options opt=2 abi=win64"}) {
      SCOPED_TRACE(name + " " + options);
      TestPage workspace(example(name) + options, "");
      ASSERT_TRUE(workspace.run().start(workspace.run().call()));
      for (; !workspace.run().session()->now().outcome(); workspace.run().move(Move::Step, Direction::Forwards)) {
        ASSERT_GT(readEverything(*workspace.run().session()), 1U);
        ASSERT_NE(workspace.run().session()->line(), 0U);
      }
      EXPECT_FALSE(workspace.run().session()->hasFailed());
    }
  }
}

TEST(Details, ReadTheStepsOfRandomPrograms) {
  constexpr uint64_t kMostSteps = 150;
  size_t interpreted = 0;
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const fuzz::Features features = {.objects = true,
                                     .vectorsOf = seed % 3 == 0 ? std::optional(Cpu::V4) : std::nullopt};
    TestPage workspace(fuzz::randomProgram(seed, features) +
                           (seed % 2 == 0 ? "\noptions opt=2 stress=deopt" : "\noptions regs=4 stress=gc"),
                       "");
    ASSERT_TRUE(workspace.run().start(workspace.run().call())) << workspace.run().callError();
    const DebugSession& session = *workspace.run().session();
    for (; !session.now().outcome() && session.now().steps() < kMostSteps;
         workspace.run().move(Move::Step, Direction::Forwards)) {
      readEverything(session);
      interpreted += session.now().vm().isInterpreting() ? 1 : 0;
    }
    workspace.run().move(Move::Run, Direction::Forwards);
    finishWork(workspace);
    readEverything(session);
  }
  EXPECT_GT(interpreted, 0U);
}

TEST(Details, ASafepointHasARowAndMarksItsReferences) {
  TestPage workspace(example("13-collector") + "options locals=stack", "");
  const Listing& listing = workspace.document().listing();
  const std::vector<InstructionRef> sites = sitesOf(Counter::Collections, listing);
  ASSERT_EQ(sites.size(), 3U) << "a collect and two allocations";
  EXPECT_EQ(nextSite(sites, sites[0]), sites[1]);
  EXPECT_EQ(nextSite(sites, sites[2]), sites[0]);
  ListingRows rows(listing, {});
  rows.layOut(sites[0].function);
  EXPECT_EQ(rows[rows.rowOf(sites[0]) + 1].is, ListingRows::Row::Is::Safepoint);

  workspace.select(sites[0]);
  const std::set<uint32_t>& slots = workspace.attention().lit().referenceSlots;
  ASSERT_EQ(slots.size(), 1U);
  EXPECT_THAT(render::valuesOf(slotAt(listing[sites[0].function].frame, *slots.begin())), ElementsAre("list"));
}

TEST(Details, ADeoptimisationOpensItsSafepointAndSurvivesALink) {
  TestPage workspace(example("14-guard"), "");
  workspace.run().seekCount(Counter::Deopts, Direction::Forwards);
  finishWork(workspace);
  EXPECT_EQ(workspace.run().session()->remark(), "deoptimised");
  EXPECT_TRUE(workspace.panels().isOpen("safepoint"));
  EXPECT_EQ(workspace.document().listing()[workspace.attention().selectedInstruction()].raises, Counter::Deopts);

  workspace.run().move(Move::Step, Direction::Forwards);
  workspace.panels().enlargeDetails(true);
  TestPage other("", "");
  other.openLink(*workspace.link());
  finishWork(other);
  EXPECT_EQ(other.run().session()->remark(), "in the interpreter");
  EXPECT_EQ(other.run().session()->line(), 15U);
  EXPECT_TRUE(other.panels().isOpen("safepoint"));
  EXPECT_TRUE(other.panels().areDetailsLarge());
}

TEST(Details, ReadVectorsAsLanesAndMasksAsBits) {
  TestPage workspace(
      "options cpu=v4\nfunc f(v: i64x4, m: m8) -> i64x4 {\n  w = neg v\n  v = select m, w, v\n  ret v\n}", "");
  ASSERT_TRUE(workspace.run().start("f([1, -2, 3, 4], 5)"));
  std::map<std::string, std::vector<std::string>> seen;
  for (; !workspace.run().session()->now().outcome(); workspace.run().move(Move::Step, Direction::Forwards)) {
    const inspect::Debugger& debugger = workspace.run().session()->debugger();
    for (const inspect::RegisterState& state : inspect::registersIn(debugger.state())) {
      if (const auto reading = readLanes(debugger, state, false))
        seen.emplace(reading->registerName.front() + reading->reading.name(), reading->lanes);
    }
  }
  EXPECT_THAT(seen["yv"], ElementsAre("1", "-2", "3", "4"));
  EXPECT_THAT(seen["km"], ElementsAre("1", "0", "1", "0", "0", "0", "0", "0"));
}

TEST(Inlining, ALineHasItsRemarksAndStopsInItsCopy) {
  TestPage workspace(example("16-inlining"), "");
  EXPECT_THAT(workspace.document().listing().remarksOn(13)[0], testing::StartsWith("inlined"));
  workspace.run().toggleBreakpoint(20);
  workspace.run().move(Move::Run, Direction::Forwards);
  EXPECT_EQ(workspace.run().session()->line(), 20U);
  EXPECT_EQ(workspace.run().session()->here()->function, FunctionId{});
}

TEST(Inlining, OutLeavesOneOfTheFramesThatADeoptimisationMade) {
  TestPage workspace(example("16-inlining"), "");
  workspace.run().seekCount(Counter::Deopts, Direction::Forwards);
  const inspect::Debugger& debugger = workspace.run().session()->debugger();
  ASSERT_EQ(debugger.state().frames().size(), 2U);
  EXPECT_EQ(workspace.run().session()->now().calls().size(), 1U);
  workspace.run().move(Move::Out, Direction::Forwards);
  EXPECT_EQ(debugger.state().frames().size(), 1U);
  EXPECT_EQ(workspace.run().session()->line(), 14U);
}

size_t longestCommon(const std::vector<std::string_view>& a, const std::vector<std::string_view>& b) {
  std::vector<std::vector<size_t>> best(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t k = 0; k < b.size(); ++k)
      best[i + 1][k + 1] = a[i] == b[k] ? best[i][k] + 1 : std::max(best[i][k + 1], best[i + 1][k]);
  }
  return best.back().back();
}

std::vector<std::string_view> linesWithout(DiffLine::Is is, const std::vector<DiffLine>& diff) {
  std::vector<std::string_view> lines;
  for (const DiffLine& line : diff) {
    if (line.is != is) lines.push_back(line.text);
  }
  return lines;
}

TEST(LineDiff, GivesBothTextsBackAndKeepsAllThatItCan) {
  std::mt19937 random(1);
  const auto someLines = [&] {
    std::vector<std::string_view> lines(random() % 12);
    for (std::string_view& line : lines) line = std::string_view("abcd").substr(random() % 4, 1);
    return lines;
  };
  for (int round = 0; round < 2000; ++round) {
    const std::vector<std::string_view> before = someLines();
    const std::vector<std::string_view> after = someLines();
    const std::vector<DiffLine> diff = diffLines(before, after);
    ASSERT_EQ(linesWithout(DiffLine::Is::Added, diff), before);
    ASSERT_EQ(linesWithout(DiffLine::Is::Removed, diff), after);
    ASSERT_EQ(before.size() + after.size() - diff.size(), longestCommon(before, after));
  }
}

TEST(LineDiff, FindsSmallChangesFarApartAndGivesUpOnLargeUnlikeTexts) {
  std::vector<std::string> numbers;
  for (int number = 0; number < 100'000; ++number) numbers.push_back(std::to_string(number));
  const std::vector<std::string_view> before(numbers.begin(), numbers.end());
  std::vector<std::string_view> after = before;
  for (size_t line = 0; line < after.size(); line += 200) after[line] = "changed";
  const std::vector<DiffLine> diff = diffLines(before, after);
  EXPECT_EQ(diff.size(), before.size() + 500);
  EXPECT_TRUE(diff[0].is == DiffLine::Is::Removed && diff[1].is == DiffLine::Is::Added);
  // A search to the end would take billions of steps.
  EXPECT_EQ(diffLines(before, {before.rbegin(), before.rend()}).size(), 2 * before.size());
}

TEST(LineDiff, ReplacesAStretchThatIsTooDifferent) {
  const std::vector<std::string_view> before(3000, "a");
  const std::vector<std::string_view> after(3000, "b");
  const std::vector<DiffLine> diff = diffLines(before, after);
  EXPECT_EQ(linesWithout(DiffLine::Is::Added, diff), before);
  EXPECT_EQ(linesWithout(DiffLine::Is::Removed, diff), after);
}

}  // namespace

}  // namespace spillway::web
