#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/levels/kinds_feature.h"
#include "web/levels/levels_feature.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kWideSum = "func f(v: i32x8) -> i32x8 {\n  v = add v, v\n  ret v\n}\n";

TEST(LevelsPanel, OffersOnlyTheLevelsThatTakeTheText) {
  DescribedPage<LevelsFeature> page(kWideSum);
  EXPECT_THAT(page.reader.text(), AllOf(HasSubstr("(Set cpu=v2)\nLine 1: "), HasSubstr("# v3, with VEX, as now"),
                                        HasSubstr("2 | vpaddd ymm0, ymm0, ymm0 | c5 fd fe c0")));
  page.feature.choose(0);
  EXPECT_EQ(page.document().editor().text(), kWideSum);
  page.reader.press("level:v4");
  EXPECT_EQ(page.document().listed()->options().cpu, Cpu::V4);
}

TEST(LevelsPanel, OutlastsALevelThatIsSetElsewhereAndLeadsBack) {
  DescribedPage<LevelsFeature> page(kWideSum);
  page.setOption("cpu", "v2");
  ASSERT_TRUE(page.document().hasErrors());
  page.reader.press("level:v3");
  EXPECT_FALSE(page.document().hasErrors());
}

TEST(KindsPanel, MarksThoseOfTheFunctionAndIsOfUseWithVectors) {
  DescribedPage<KindsFeature> page(kWideSum);
  EXPECT_EQ(page.reader.text("kind:V256_DWORD"), "> V256_DWORD | i32x8 | 32 | 8 | DWORD | ymm | y | v3");
  EXPECT_EQ(page.reader.text("kind:BYTE"), "BYTE | i8 | 1 | 1 | BYTE | general | b | v2");
  EXPECT_TRUE(page.feature.hasSomethingToSay());

  page.open("func f(x: f64) {\n}");
  EXPECT_FALSE(page.feature.hasSomethingToSay());
  EXPECT_TRUE(page.find<LevelsFeature>()->hasSomethingToSay());
  page.open("func f(x: i64) {\n}");
  EXPECT_FALSE(page.find<LevelsFeature>()->hasSomethingToSay());
}

}  // namespace
}  // namespace spillway::web
