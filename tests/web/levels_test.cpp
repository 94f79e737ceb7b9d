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
  EXPECT_THAT(page.reader.text(),
              AllOf(HasSubstr("(Set cpu=v2)\nLine 1: the type i32x8 needs cpu=v3, but this is compiled for cpu=v2.\n"),
                    HasSubstr("# v3, with VEX, as now"), HasSubstr("2 | vpaddd ymm0, ymm0, ymm0 | c5 fd fe c0")));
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

TEST(Levels, GiveEachLevelsCodeOrItsRefusal) {
  Levels levels;
  const auto& narrow =
      levels.of(testing_support::compile("func f(v: i32x4) -> i32x4 {\n  v = add v, v\n  ret v\n}"), {});
  EXPECT_EQ(narrow[0].function->instructions[0].text, "paddd xmm0, xmm0");
  EXPECT_EQ(narrow[1].function->instructions[0].text, "vpaddd xmm0, xmm0, xmm0");

  const auto& wide = levels.of(testing_support::compile("options cpu=v3\nfunc f(v: i32x8) -> i32x8 {\n  ret v\n}"), {});
  EXPECT_FALSE(wide[0].function);
  EXPECT_THAT(wide[0].refusal, HasSubstr("cpu=v3"));
  EXPECT_TRUE(wide[2].function);
}

}  // namespace
}  // namespace spillway::web
