#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/graph/dominators_feature.h"
#include "web/graph/liveness_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;

TEST(LivenessPanel, StepsByBlockAndByRoundBothWays) {
  DescribedPage<LivenessFeature> page(shippedExample("19-analyses"));
  SheetReader& reader = page.reader;
  EXPECT_THAT(reader.text("live:progress"), HasSubstr("Round 3 changes nothing"));
  EXPECT_THAT(reader.text("sets:next"), HasSubstr("{steps} | {steps} | {n, steps} | {n, steps}"));
  reader.press("live:start");
  EXPECT_THAT(reader.text("sets:next"), HasSubstr("{steps} | {steps} | {} | {}"));
  reader.press("live:round");
  EXPECT_THAT(reader.text("live:progress"), HasSubstr("Round 1, entry: out grows. This round has changed"));
  reader.press("live:step");
  reader.press("live:step");
  EXPECT_EQ(reader.text("live:working"),
            "out(next) = in(loop) = {n, steps}\nin(next) = {steps} ∪ ({n, steps} − {steps}) = {n, steps}");
  EXPECT_THAT(reader.text("sets:next"), HasSubstr("{n, steps} new | {n, steps} new"));
  EXPECT_EQ(page.feature.markOf(5), StageFeature::Mark::Chosen);
  EXPECT_EQ(page.feature.markOf(1), StageFeature::Mark::Related);
  reader.press("live:back");
  EXPECT_THAT(reader.text("live:progress"), HasSubstr("Round 2, done: no change"));
  reader.press("live:back-round");
  EXPECT_THAT(reader.text("live:progress"), HasSubstr("Round 1, entry"));
  reader.press("live:end");
  reader.press("order=forwards");
  EXPECT_THAT(reader.text("live:progress"), testing::ContainsRegex("Round [4-9] changes nothing"));
}

TEST(LivenessPanel, IsKeptInALink) {
  DescribedPage<LivenessFeature> page(shippedExample("19-analyses"));
  page.panels().open("liveness");
  for (const char* command : {"stage=dead_code", "order=forwards", "live:start", "live:round", "live:step"})
    page.reader.press(command);
  EXPECT_THAT(*page.link(), HasSubstr("&tab=liveness&large=1&stage=dead_code&order=forwards&visits=8"));
  DescribedPage<LivenessFeature> other("");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.reader.text(), page.reader.text());

  const std::string bare = page.link()->substr(0, page.link()->find('&'));
  ASSERT_TRUE(other.openLink(bare + "&tab=liveness&stage=x&order=x&show=x&block=x&visits=99999999999"));
  EXPECT_THAT(other.reader.text(), testing::AllOf(HasSubstr("as written"), HasSubstr("fixed point")));
}

TEST(DominatorsPanel, ExplainsTheBlockThatIsSelectedHereOrInTheSource) {
  DescribedPage<DominatorsFeature> page(shippedExample("19-analyses"));
  page.panels().open("dominators");
  page.selectLine(12);
  EXPECT_THAT(
      page.reader.text("dominance:block"),
      testing::AllOf(HasSubstr("body dominates {body, up, down, next}. Its frontier is {loop}."),
                     HasSubstr("body dominates next, which goes to loop, but does not strictly dominate loop")));
  EXPECT_EQ(page.feature.markOf(1), StageFeature::Mark::Frontier);
  EXPECT_EQ(page.feature.markOf(3), StageFeature::Mark::Related);
  EXPECT_EQ(page.feature.markOf(6), StageFeature::Mark::None);

  page.reader.press("block=5");
  EXPECT_THAT(page.attention().lit().lines, testing::ElementsAre(Line(20), Line(21), Line(22)));
  EXPECT_THAT(page.reader.text("dominance:block"), HasSubstr("phi for n at next: next is in the frontier of up"));
  DescribedPage<DominatorsFeature> other("");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.reader.text(), page.reader.text());
  EXPECT_EQ(*other.link(), *page.link());
}

}  // namespace
}  // namespace spillway::web
