#include "web/workspace/workspace.h"

#include <string>

#include <gmock/gmock.h>

#include "tests/web/page.h"

namespace spillway::web {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kBase = "https://example.org/play/";
constexpr FunctionId kOuter{0};
constexpr FunctionId kInner{1};

// No xmm register survives a call under System V, so `kept` must be spilled.
constexpr std::string_view kSpills = R"(func outer(kept: f64) -> f64 {
  got = call inner()
  sum = add got, kept
  ret sum
}
func inner() -> f64 noinline {
  ret 1.5
}
)";

constexpr std::string_view kSpins = "func spin() {\nagain:\n  jump again\n}\n";

void append(Workspace& workspace, std::string_view text) {
  workspace.document().editor().move(Motion::TextEnd, false);
  workspace.document().editor().paste(text);
  workspace.catchUp();
}

class Spills : public testing::Test {
 protected:
  const Listing& listing() const { return workspace.document().listing(); }
  const Relatives& lit() const { return workspace.attention().lit(); }

  uint32_t spillSlot() const {
    const std::vector<inspect::SlotReport>& slots = listing()[kOuter].frame.slots;
    const auto isSpill = [](const inspect::SlotReport& slot) { return slot.role == SlotRole::Spill; };
    return static_cast<uint32_t>(std::find_if(slots.begin(), slots.end(), isSpill) - slots.begin());
  }

 public:
  TestPage workspace{kSpills, kBase};
};

TEST_F(Spills, OpensOnTheSpill) {
  EXPECT_EQ(listing()[workspace.attention().selectedInstruction()].slot, spillSlot());
  EXPECT_THAT(lit().slots, ElementsAre(spillSlot()));
}

TEST_F(Spills, AVariableAndItsSlotLightEachOther) {
  const std::optional<LocalId> kept = variableAt(listing(), kOuter, kSpills.find("kept") + 3);
  ASSERT_TRUE(kept);
  workspace.attention().point(Subject{Subject::Is::Variable, kOuter, indexOf(*kept)});
  EXPECT_THAT(lit().slots, ElementsAre(spillSlot()));

  workspace.attention().point(Subject{Subject::Is::Slot, kOuter, spillSlot()});
  EXPECT_THAT(lit().mentions, ElementsAre(kSpills.find("kept"), kSpills.rfind("kept")));
  EXPECT_EQ(lit().instructions.size(), 2u) << "the store and the load";
}

TEST_F(Spills, ALineAndItsInstructionsLightEachOther) {
  workspace.goTo(kSpills.find("got"));
  ASSERT_FALSE(lit().instructions.empty());
  const std::set<uint32_t> instructions = lit().instructions;
  for (const uint32_t index : instructions) {
    workspace.attention().point(Subject{Subject::Is::Instruction, kOuter, index});
    EXPECT_THAT(lit().lines, ElementsAre(2));
  }
}

TEST_F(Spills, TheFunctionInViewFollowsOnlyAPointerAtRestAndComesBack) {
  Attention& attention = workspace.attention();
  const std::string link = *workspace.link();
  attention.point(Subject{Subject::Is::Line, kInner, 7});
  EXPECT_THAT(lit().lines, Contains(7));
  EXPECT_EQ(attention.function(), kOuter);

  attention.restPointer();
  attention.point(Subject{Subject::Is::Instruction, kInner, 0});
  EXPECT_EQ(attention.function(), kInner);
  EXPECT_EQ(*workspace.link(), link);

  attention.point(std::nullopt);
  EXPECT_EQ(attention.function(), kOuter);
  EXPECT_THAT(lit().slots, ElementsAre(spillSlot()));
}

TEST_F(Spills, AnOptionLeavesTheSelectionWhereItWas) {
  workspace.goTo(kSpills.find("ret 1.5"));
  const auto last = static_cast<uint32_t>(listing()[kOuter].instructions.size() - 1);
  workspace.select(InstructionRef{kOuter, last});
  for (const auto& [key, value] : {std::pair("frame_pointer", "on"), {"abi", "win64"}, {"opt", "0"}}) {
    workspace.setOption(key, value);
    EXPECT_EQ(workspace.attention().function(), kOuter) << key;
    EXPECT_EQ(listing()[workspace.attention().selectedInstruction()].text, "ret") << key;
    EXPECT_EQ(workspace.selectedLine(), 5U) << key;
    EXPECT_TRUE(workspace.keys().areWith(KeyHolder::Listing)) << key;
  }
}

TEST_F(Spills, AnOptionLeavesAVariableSelectedAndAnInstructionThatIsGoneGivesWayToItsLine) {
  const LocalId kept = *variableAt(listing(), kOuter, kSpills.find("kept"));
  workspace.select({Subject::Is::Variable, kOuter, indexOf(kept)});
  workspace.setOption("locals", "stack");
  EXPECT_THAT(lit().mentions, Contains(workspace.document().editor().text().find("kept")));

  workspace.select(*listing().firstInstructionOn(8));
  workspace.setOption("cpu", "v2");
  EXPECT_EQ(workspace.attention().selected(), (Subject{Subject::Is::Line, kInner, 8}));
}

TEST_F(Spills, StepsCrossFunctionsAndStopAtTheEnds) {
  const InstructionRef first{kOuter, 0};
  const auto outerCount = static_cast<ptrdiff_t>(listing()[kOuter].instructions.size());
  EXPECT_EQ(listing().stepFrom(first, outerCount), (InstructionRef{kInner, 0}));
  EXPECT_EQ(listing().stepFrom({kInner, 0}, -1000), first);
  EXPECT_EQ(listing()[listing().stepFrom(first, 1000)].text, "ret");
}

TEST_F(Spills, AnErrorKeepsTheLastGoodListing) {
  append(workspace, "func");
  EXPECT_TRUE(workspace.document().hasErrors());
  EXPECT_FALSE(workspace.document().isListingCurrent());
  EXPECT_EQ(listing().functionCount(), 2u);
}

TEST_F(Spills, OpeningABrokenTextShowsNothingOfTheLast) {
  workspace.open("func");
  EXPECT_TRUE(listing().empty());
  EXPECT_THAT(lit().instructions, IsEmpty());
}

TEST_F(Spills, TheSelectionSurvivesItsFunction) {
  workspace.select({Subject::Is::Instruction, kInner, 1});
  workspace.document().editor().amend("func f() {\n}\n");
  workspace.catchUp();
  EXPECT_EQ(workspace.attention().function(), kOuter);
  EXPECT_TRUE(listing().holds(workspace.attention().explainedInstruction()));
}

TEST_F(Spills, OnlyTheLossOfEditedTextIsAnnounced) {
  workspace.open(kSpins);
  EXPECT_FALSE(workspace.notices().current());
  append(workspace, "; mine");
  workspace.open(kSpills);
  ASSERT_TRUE(workspace.notices().current());
  workspace.undo();
  EXPECT_EQ(workspace.document().editor().text(), std::string(kSpins) + "; mine");
}

TEST_F(Spills, ALinkOpensElsewhereAndADamagedOneChangesNothing) {
  const std::string link = *workspace.link();
  TestPage other(kSpins, "file:///spillway/");
  other.openLink(link.substr(0, link.find('&') - 9));
  ASSERT_TRUE(other.notices().current());
  EXPECT_THAT(other.notices().current()->message, HasSubstr("cut short"));
  EXPECT_EQ(other.document().editor().text(), kSpins);
  other.openLink(link);
  EXPECT_EQ(other.document().editor().text(), kSpills);
}

TEST_F(Spills, ClaimsAreJudgedInTheOrderOfTheText) {
  append(workspace, "expect inner.frame_size == 0\ntest outer(1) == 2.5\ntest outer(1) == 3\n");
  finishWork(workspace);
  const std::vector<ClaimResult>& claims = workspace.document().tests().claims();
  ASSERT_EQ(claims.size(), 3u);
  EXPECT_EQ(claims[0].verdict->is, Verdict::Is::Passed);
  EXPECT_EQ(claims[1].verdict->is, Verdict::Is::Passed);
  EXPECT_EQ(claims[2].verdict->is, Verdict::Is::Failed);
  EXPECT_THAT(claims[2].verdict->message, HasSubstr("2.5"));
}

TEST(TestResults, AnEndlessTestGivesWayAndCanBeStopped) {
  TestPage workspace(std::string(kSpins) + "test spin()\n", kBase);
  TestResults& tests = workspace.document().tests();
  EXPECT_FALSE(tests.advanceUntil(Clock::now()));
  EXPECT_TRUE(tests.isRunning());
  tests.stop();
  EXPECT_FALSE(workspace.work().hasMore);
  EXPECT_EQ(tests.count(Verdict::Is::Skipped), 1u);
}

TEST(TestResults, EndlessTestsHoldUpNoOther) {
  std::string text = std::string(kSpins) + R"(func count(n: i32) -> i32 {
again:
  n = sub n, 1
  br n, again, done
done:
  ret n
}
test spin()
test count(200000) == 0
)";
  constexpr size_t kMoreSpins = 6;
  for (size_t count = 0; count < kMoreSpins; ++count) text += "test spin()\n";
  TestPage workspace(text + "test count(3) == 0\n");
  TestResults& tests = workspace.document().tests();
  for (int turn = 0; turn < 1000 && tests.count(Verdict::Is::Passed) < 2; ++turn) tests.advanceUntil({});
  tests.stop();
  EXPECT_EQ(tests.count(Verdict::Is::Passed), 2U) << "the quick one, and the slow one too";
  EXPECT_EQ(tests.count(Verdict::Is::Skipped), 1 + kMoreSpins);
}

}  // namespace
}  // namespace spillway::web
