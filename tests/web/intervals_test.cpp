#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/render/listing.h"
#include "tests/web/described.h"
#include "web/intervals/chart_columns.h"
#include "web/intervals/intervals_feature.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(IntervalsPanel, TellsWhereEachValueIsAndWhy) {
  DescribedPage<IntervalsFeature> page(inspectedInput("division-spill"));
  EXPECT_THAT(page.reader.text("spill"),
              AllOf(StartsWith("Spill 1 of 1: c, to rsp+0."), HasSubstr("demands rax, rdx")));
  EXPECT_THAT(page.reader.text("stays"),
              AllOf(HasSubstr("\nc | rdx | from 0x0 (line 3) to "), HasSubstr("\n> c | rsp+0 | ")));
  EXPECT_THAT(page.reader.text(), HasSubstr("Pressure: at most 4 live, for 4 general registers."));
  page.reader.press("pressure");
  EXPECT_THAT(page.reader.text(), HasSubstr("idiv rsi | 4"));

  page.open("options locals=stack\nfunc f(a: i64) -> i64 {\n  b = add a, 1\n  ret b\n}\n");
  EXPECT_THAT(page.reader.text("stays"), AllOf(HasSubstr("\na | rsp+16 | "), HasSubstr("\nb | rsp+8 | ")));
  EXPECT_EQ(page.reader.text("spill"), "Nothing is spilled.");
}

TEST(IntervalsPanel, ExplainsOnlyASpillThatTheSelectionHasToDoWith) {
  DescribedPage<IntervalsFeature> page(shippedExample("06-pressure"));
  page.select(InstructionRef{{}, static_cast<uint32_t>(page.feature.function().instructions.size() - 1)});
  EXPECT_THAT(page.reader.text("spill"), HasSubstr("spills. Go to one"));
  const size_t count = page.feature.report().spills.size();
  ASSERT_GT(count, 1U);
  for (size_t press = 0; press <= count; ++press) {
    page.reader.press("spill:next");
    ASSERT_THAT(page.reader.text("spill"), StartsWith(fmt::format("Spill {} of ", press % count + 1)));
    EXPECT_EQ(page.attention().selectedInstruction().index,
              page.feature.report().spills[press % count].reason.instruction);
  }
  page.reader.press("spill:previous");
  EXPECT_EQ(page.feature.explainedSpill(), count - 1);
}

TEST(IntervalsPanel, CutsNamesAndTextOnlyWhereRoomIsShort) {
  const Lane::Bar early{.stay = {.from = 0, .to = 4}};
  const Lane::Bar late{.stay = {.from = 40, .to = 44}};
  const Lane lanes[] = {{.title = "a_rather_long_name", .bars = {early}, .longestPlace = 3},
                        {.title = "another_long_name", .bars = {late}, .longestPlace = 3}};
  const ChartColumns roomy = ChartColumns::of(lanes, 0, 10, 50, 50 + 20 + 19);
  ASSERT_EQ(roomy.lanes.size(), 2U);
  EXPECT_EQ(roomy.textWidth, 50U);
  EXPECT_EQ(roomy.lanes[0].width, 20U);
  EXPECT_EQ(roomy.lanes[1].width, 19U);

  const ChartColumns tight = ChartColumns::of(lanes, 0, 10, 50, 30);
  ASSERT_EQ(tight.lanes.size(), 1U) << "the other has nothing in view";
  EXPECT_EQ(tight.textWidth + tight.lanes[0].width, 30U);
}

TEST(Lanes, AVariableKeepsOneThroughItsAssignments) {
  const auto compilation = testing_support::compile(testing_support::readProjectFile("assets/examples/01-spill.sir"));
  const inspect::FunctionReport function = inspect::reportOn(*compilation, FunctionId{0});
  const inspect::IntervalReport intervals = inspect::reportOnIntervals(*compilation, FunctionId{0});
  const std::vector<Lane> lanes = lanesOf(intervals);
  std::vector<std::string> titles;
  for (const Lane& lane : lanes) titles.push_back(lane.title);
  EXPECT_THAT(titles, testing::UnorderedElementsAre("n", "sum", "i", "sq", "count", "mean"));
  EXPECT_EQ(lanes[0].bars[0].place, "rdi");
  EXPECT_TRUE(lanes[0].bars[1].isSplit);
  EXPECT_EQ(lanes[0].barsWithin(0, 1).size(), 1);
  for (uint32_t index = 0; index < function.instructions.size(); ++index) {
    if (render::textOf(function.instructions[index].note) == "reload sum") {
      EXPECT_EQ(spillConcerning(index, function), 0);
    }
  }
  EXPECT_FALSE(spillConcerning(0, function));
}

TEST(Lanes, ACopyHasItsOwnForAsLongAsItHasTheValue) {
  const auto compilation = testing_support::compile(
      "func f(n: i64) -> i64 {\n  old = n\n  print 1\n  n = not n\n  print n\n  n = xor n, old\n  ret n\n}\n");
  std::map<std::string, std::vector<Lane::Bar>> bars;
  for (const Lane& lane : lanesOf(inspect::reportOnIntervals(*compilation, FunctionId{0}))) {
    for (const Lane::Bar& bar : lane.bars) {
      if (bar.stay.holders.tense == inspect::Holders::Tense::Present) bars[lane.name].push_back(bar);
    }
  }
  const inspect::StayReport& last = bars.at("old").back().stay;
  const auto isWithOldToItsEnd = [&](const Lane::Bar& bar) {
    return bar.stay.location == last.location && bar.stay.to == last.to;
  };
  EXPECT_EQ(bars.at("n")[0].place, bars.at("old")[0].place);
  EXPECT_TRUE(std::none_of(bars.at("n").begin(), bars.at("n").end(), isWithOldToItsEnd));
}

}  // namespace
}  // namespace spillway::web
