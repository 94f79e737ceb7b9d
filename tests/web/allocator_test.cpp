#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/allocator/allocator_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;
using testing::Not;

struct AllocatorPage : DescribedPage<AllocatorFeature> {
  explicit AllocatorPage(const std::string& text = shippedExample("27-colouring")) : DescribedPage(text) {}

  void give(char name, const std::string& place) {
    reader.press(fmt::format("pick-node={}", name - 'a'));
    reader.press("colour=" + place);
  }
};

TEST(AllocatorPanel, StepsAColouringThroughASpillAndBack) {
  AllocatorPage page;
  EXPECT_TRUE(page.feature.hasSomethingToSay());
  std::vector<std::string> moments = {page.reader.text()};
  EXPECT_THAT(moments[0], HasSubstr("a | degree 3 | b, c, d"));
  while (page.feature.walk().place() < page.feature.walk().lastPlace()) {
    page.reader.press("alloc:step");
    moments.push_back(page.reader.text());
  }
  EXPECT_THAT(moments.back(), HasSubstr("Done. The code has 1 spill, 1 reload and 2 moves."));
  for (moments.pop_back(); !moments.empty(); moments.pop_back()) {
    page.reader.press("alloc:back");
    EXPECT_EQ(page.reader.text(), moments.back());
  }

  page.reader.press("alloc:spill");
  EXPECT_THAT(page.reader.text("alloc:stack"), HasSubstr("from the top: c (may spill)"));
  page.reader.press("alloc:spill");
  EXPECT_THAT(page.reader.text("alloc:nodes"), HasSubstr("c | spilled"));
}

TEST(AllocatorPanel, SweepsOverTheIntervalsOfLinearScan) {
  AllocatorPage page;
  page.reader.press("alloc:allocator=linear");
  page.catchUp();
  EXPECT_FALSE(page.feature.hasSomethingToSay());
  page.reader.press("alloc:spill");
  EXPECT_THAT(page.reader.text("alloc:position"), HasSubstr("d = imul b:any, 11"));
  EXPECT_THAT(page.reader.text("alloc:active"), HasSubstr("a in rax, b in rcx"));
  EXPECT_THAT(page.reader.text("alloc:spilled"), HasSubstr("frame: c"));
}

TEST(AllocatorPanel, TellsOfEachConflictAndCompilesAColouringByHand) {
  AllocatorPage page;
  page.reader.press("alloc:hand");
  page.give('a', "rdx");
  page.give('c', "rdx");
  EXPECT_THAT(page.reader.text("alloc:conflicts"),
              HasSubstr("a and c cannot both have rdx: both are live on line 10."));
  EXPECT_FALSE(page.reader.has("alloc:code"));

  page.give('c', "rax");
  page.give('b', "rcx");
  page.give('d', "spill");
  EXPECT_THAT(page.reader.text("alloc:conflicts"), HasSubstr("Line 11: "));
  EXPECT_THAT(page.reader.text("alloc:conflicts"), HasSubstr("spill another value"));

  page.give('d', "rdx");
  page.give('a', "spill");
  page.give('b', "rcx");
  EXPECT_THAT(page.reader.text("alloc:verdict"), HasSubstr("the 4 nodes that you have not"));
  EXPECT_THAT(page.reader.text("alloc:code"), HasSubstr("mov [rsp], rdi"));
  EXPECT_THAT(page.reader.text("alloc:code"), HasSubstr("imul rdx, rcx, 0xb"));
}

TEST(AllocatorPanel, NamesTheCallThatTakesARegister) {
  AllocatorPage page("func f(a: i64) -> i64 {\ncall g()\nret a\n}\nfunc g() {}");
  page.reader.press("alloc:hand");
  page.give('a', "rcx");
  EXPECT_THAT(page.reader.text("alloc:conflicts"), HasSubstr("an instruction on line 2 takes that while a is live"));
  page.give('a', "r12");
  EXPECT_THAT(page.reader.text("alloc:verdict"), HasSubstr("complete"));
  EXPECT_THAT(page.reader.text("alloc:code"), HasSubstr("push r12"));
}

TEST(AllocatorPanel, IsKeptByALink) {
  AllocatorPage page;
  page.panels().reveal("allocator");
  page.reader.press("alloc:spill");
  page.reader.press("alloc:hand");
  page.give('b', "rcx");
  page.give('c', "spill");
  AllocatorPage other("func f() {}");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.reader.text("alloc:code"), page.reader.text("alloc:code"));
  EXPECT_THAT(other.reader.text("alloc:nodes"), HasSubstr("b | rcx"));
  other.reader.press("alloc:hand");
  EXPECT_THAT(other.reader.text("alloc:reason"), HasSubstr("potential spill"));
}

TEST(AllocatorPanel, IgnoresColoursThatMakeNoSense) {
  EXPECT_EQ(linkTextOf(handChoicesIn(",,a:rax,b,c:,d:nonsense,e:spill,:")), "a:rax,e:spill");
  AllocatorPage page;
  page.panels().reveal("allocator");
  ASSERT_TRUE(page.openLink(*page.link() + "&alloc=blend.99999999999&colours=a:xmm3,b:rsp,nobody:rax"));
  EXPECT_THAT(page.reader.text("alloc:verdict"), HasSubstr("the 7 nodes"));
}

TEST(AllocatorPanel, ShowsOfALargeGraphWhatIsAroundTheStep) {
  AllocatorPage page(testing_support::readProjectFile("tests/bench/kernels/chacha.sir") +
                     "options allocator=colouring");
  page.turnTo("block");
  page.reader.press("alloc:spill");
  EXPECT_TRUE(page.reader.has("alloc:partial"));
  EXPECT_GT(page.feature.board().discs.size(), 14U);
  EXPECT_THAT(page.reader.text("alloc:nodes"), HasSubstr("may spill"));
  EXPECT_THAT(page.reader.text("alloc:nodes"), Not(HasSubstr("stacked")));
}

}  // namespace
}  // namespace spillway::web
