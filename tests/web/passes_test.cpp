#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/passes/passes_feature.h"

namespace spillway::web {
namespace {

using testing::Contains;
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

TEST(Passes, ListThoseThatChangedAnythingAndEndInTheRealCode) {
  const auto compilation = testing_support::compile(shippedExample("16-inlining"));
  PassHistory history;
  history.follow(compilation, {});
  EXPECT_EQ(history.steps().front().name, "as written");
  EXPECT_EQ(history.steps().back().codeSize, inspect::reportOn(*compilation, {}).code.size());
  EXPECT_THAT(history.idlePasses(), Contains("rotation"));

  while (history.steps().at(history.chosen()).name != "inlining") history.choose(history.chosen() + 1);
  const auto isRemovedCall = [](const DiffLine& line) {
    return line.is == DiffLine::Is::Removed && line.text.find("call") != std::string_view::npos;
  };
  EXPECT_THAT(history.diff(), Contains(testing::Truly(isRemovedCall)));
  const auto isKeptReturn = [](const DiffLine& line) {
    return line.is == DiffLine::Is::Kept && line.text.find("ret a") != std::string_view::npos;
  };
  EXPECT_THAT(history.diff(), Contains(testing::Truly(isKeptReturn))) << "it has only been numbered anew";
  history.follow(testing_support::compile(shippedExample("16-inlining") + "; an edit"), {});
  EXPECT_EQ(history.steps()[history.chosen()].name, "inlining");
}

}  // namespace
}  // namespace spillway::web
