#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/passes/passes_feature.h"

namespace spillway::web {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(PassesPanel, ShowsTheChosenPassOrTheDecisions) {
  DescribedPage<PassesFeature> page(shippedExample("16-inlining"));
  EXPECT_TRUE(page.feature.hasSomethingToSay());
  size_t step = 0;
  while (page.feature.history().steps().at(step).name != "inlining") ++step;
  page.reader.press("step=" + std::to_string(step));
  EXPECT_THAT(page.reader.text("steps"), HasSubstr("> inlining | "));
  EXPECT_THAT(page.reader.text("difference"), ContainsRegex("\n- [^\n]*call"));

  page.reader.press("decisions");
  EXPECT_THAT(page.reader.text(), HasSubstr("line 13 | inlined"));
  page.reader.press("decision=0");
  EXPECT_EQ(page.selectedLine(), page.feature.function().remarks[0].line);
  page.reader.press("decisions");
  EXPECT_THAT(page.reader.text(), HasSubstr("# The IR after inlining"));

  page.setOption("opt", "1");
  EXPECT_FALSE(page.feature.hasSomethingToSay());
}

}  // namespace
}  // namespace spillway::web
