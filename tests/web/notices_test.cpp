#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/notices/notices_feature.h"

namespace spillway::web {
namespace {

class NoticesOfPage : public testing::Test {
 protected:
  TestPage page{"; first"};
  SheetReader reader{[this](Sheet& sheet) { page.find<NoticesFeature>()->describe(sheet); }};
};

TEST_F(NoticesOfPage, AReplacedTextCanBeBroughtBack) {
  EXPECT_EQ(reader.text(), "");
  page.document().editor().amend("; mine");
  page.open("; another");
  EXPECT_THAT(reader.text("notice:replaced"), testing::HasSubstr("Your text was replaced."));
  reader.press("notice:undo");
  finishWork(page);
  EXPECT_EQ(page.document().editor().text(), "; mine");
  EXPECT_EQ(reader.text(), "");
}

TEST_F(NoticesOfPage, TheWarningOfLossWaitsBehindANoticeAndComesBackOnlyIfItIsNew) {
  page.browser.warning = "Nothing is stored.";
  page.openLink("#v1=!");
  EXPECT_TRUE(reader.has("notice:bad-link"));
  reader.press("notice:dismiss");
  EXPECT_TRUE(reader.has("notice:unstored"));
  reader.press("notice:dismiss");
  EXPECT_EQ(reader.text(), "");

  page.browser.warning = "";
  EXPECT_EQ(reader.text(), "");
  page.browser.warning = "Nothing is stored.";
  EXPECT_TRUE(reader.has("notice:unstored"));
}

}  // namespace
}  // namespace spillway::web
