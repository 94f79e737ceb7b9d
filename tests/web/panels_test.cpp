#include "web/workspace/panels.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {
namespace {

using testing::ElementsAre;

constexpr std::string_view kAdds = "func f(x: i32) -> i32 {\n  y = add x, 1\n  ret y\n}\ntest f(1) == 2\n";
constexpr std::string_view kAllocates = "func g() -> i32[] {\n  a = new i32[2]\n  ret a\n}\n";

std::vector<std::string_view> tabsAt(Place card, const Workspace& workspace) {
  std::vector<std::string_view> names;
  for (const Panels::Entry* entry : workspace.panels().at(card)) {
    if (entry->hasTab()) names.push_back(entry->row().name);
  }
  return names;
}

TEST(Panels, ASimpleTextHasFewTabs) {
  TestPage page(kAdds);
  finishWork(page);
  EXPECT_THAT(tabsAt(Place::Details, page), ElementsAre("encoding", "intervals"));
  EXPECT_THAT(tabsAt(Place::Results, page), ElementsAre("tests"));
}

TEST(Panels, NoTabMovesOrGoesWhileATextIsTypedAndErased) {
  TestPage page(kAdds);
  page.panels().open("kinds");
  page.panels().open("encoding");
  std::vector<std::string_view> before = tabsAt(Place::Details, page);
  const std::string whole = std::string(kAdds).append(kAllocates);
  const auto editTo = [&](size_t length) {
    page.document().editor().amend(whole.substr(0, length));
    page.catchUp();
    finishWork(page);
    const std::vector<std::string_view> now = tabsAt(Place::Details, page);
    ASSERT_GE(now.size(), before.size());
    EXPECT_TRUE(std::equal(before.begin(), before.end(), now.begin())) << length;
    before = now;
  };
  for (size_t length = kAdds.size(); length <= whole.size(); ++length) editTo(length);
  for (size_t length = whole.size(); length >= kAdds.size(); --length) editTo(length);
  EXPECT_THAT(before, testing::IsSupersetOf({"kinds", "heap"}));

  page.open(kAdds);
  finishWork(page);
  EXPECT_THAT(tabsAt(Place::Details, page), ElementsAre("encoding", "intervals"));
}

TEST(Panels, ALinkOpensAnyOfTheDetailsThoughItHasNothingToSay) {
  TestPage page("");
  for (const FeatureRow& row : featureTable()) {
    if (row.place != Place::Details || row.name == "encoding") continue;
    const ViewKeys keys = {{"tab", std::string(row.name)}};
    page.openLink(*writeLink({std::string(kAdds), keys}, ""));
    finishWork(page);
    EXPECT_TRUE(page.panels().isOpen(row.name)) << row.name;
    EXPECT_THAT(tabsAt(Place::Details, page), testing::Contains(row.name));
    EXPECT_LE(tabsAt(Place::Details, page).size(), 3U) << "the last link's tab has gone";
    EXPECT_EQ(viewKeysOf(page), keys);
  }
}

TEST(Panels, ASuggestionYieldsToWhatTheUserChose) {
  TestPage page(kAdds);
  page.panels().open("intervals");
  ASSERT_TRUE(page.run().start("f(1)"));
  EXPECT_TRUE(page.panels().isOpen("intervals"));
  EXPECT_TRUE(page.panels().isOpen("variables"));
  EXPECT_TRUE(page.panels().isOpen("stack"));
  page.run().end();
  EXPECT_TRUE(page.panels().isOpen("frame"));
}

TEST(FeatureTable, HasNoNameTwiceAndSaysWhatEachPanelUnderMoreIsFor) {
  std::set<std::string_view> names;
  for (const FeatureRow& row : featureTable()) {
    EXPECT_TRUE(names.insert(row.name).second) << row.name;
    EXPECT_TRUE(row.shown != Shown::WhenOfUse || !row.purpose.empty()) << row.name;
  }
}

TEST(FeatureTable, EveryPanelHasWordsForATextThatIsEmptyBrokenOrRunning) {
  TestPage page("");
  const auto expectWords = [&](std::string_view state) {
    finishWork(page);
    for (const Panels::Entry& entry : page.panels().all()) {
      if (!isCard(entry.row().place) || !entry.isPresent()) continue;
      SheetReader reader([&](Sheet& sheet) { entry.feature().describe(sheet); });
      EXPECT_NE(reader.text(), "") << entry.row().name << ", " << state;
    }
  };
  expectWords("empty");
  page.open("func");
  expectWords("broken");
  page.open(kAllocates);
  ASSERT_TRUE(page.run().start("g()"));
  expectWords("running");
  page.document().editor().type("?");
  expectWords("broken while running");
}

}  // namespace
}  // namespace spillway::web
