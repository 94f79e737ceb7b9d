#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/source/finder.h"
#include "web/source/line_facts.h"
#include "web/source/source_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;

TEST(SourcePanel, SetsAndClearsABreakpointOnTheCaretsLine) {
  DescribedPage<SourceFeature> page("func f(x: i32) -> i32 {\n  y = mul x, x\n  ret y\n}\n");
  page.goTo(page.document().editor().buffer().lineRange(1).end);
  EXPECT_EQ(page.feature.status(), "line 2, column 15");
  page.reader.press("breakpoint:line");
  EXPECT_EQ(LineFacts::of(page, 1).breakpoint, LineFacts::Breakpoint::Set);
  EXPECT_THAT(page.reader.text(), HasSubstr("[x] Breakpoint on line 2"));
  page.reader.press("breakpoint:line");
  EXPECT_TRUE(page.run().breakpoints().lines().empty());
}

TEST(SourcePanel, MarksTheLineOfATrapAndUntiesLinesFromStaleCode) {
  DescribedPage<SourceFeature> page("func f(x: i32) -> i32 {\n  y = div 1, x\n  ret y\n}\n");
  ASSERT_TRUE(page.run().start("f(0)"));
  page.run().move(Move::Run, Direction::Forwards);
  finishWork(page);
  const LineFacts trapped = LineFacts::of(page, 1);
  EXPECT_TRUE(trapped.run && trapped.hasCode);
  ASSERT_EQ(trapped.marks.size(), 1U);
  EXPECT_EQ(trapped.marks[0].message, "div_zero");

  page.document().editor().type("?");
  page.catchUp();
  EXPECT_FALSE(LineFacts::of(page, 1).run || LineFacts::of(page, 1).hasCode);
  EXPECT_FALSE(page.feature.subjectAt(1, 2));
}

TEST(Finder, KeepsAMatchAsTheQueryGrowsAndGoesRoundTheEnd) {
  Document document(oneFile("add adder\nadd"));
  Finder finder(document);
  finder.setQuery("ad");
  finder.step(true);
  finder.setQuery("add");
  EXPECT_EQ(finder.count(), "2 of 3");
  EXPECT_EQ(finder.querySelected(), "");
  finder.step(false);
  finder.step(false);
  EXPECT_EQ(finder.count(), "3 of 3");
  EXPECT_EQ(finder.matchesOn(0).size(), 2U);
  finder.setQuery("addx");
  EXPECT_EQ(finder.count(), "none");
}

}  // namespace
}  // namespace spillway::web
