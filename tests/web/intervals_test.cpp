#include <fmt/format.h>
#include <gmock/gmock.h>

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
  EXPECT_THAT(page.reader.text("stays"), AllOf(HasSubstr("\nc | rdx | 0x0, line 3 | "), HasSubstr("\n> c | rsp+0 | ")));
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

}  // namespace
}  // namespace spillway::web
