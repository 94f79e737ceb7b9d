#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/examples/examples_feature.h"
#include "web/files/files_feature.h"
#include "web/settings/settings_feature.h"
#include "web/sharing/sharing_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;
using testing::Not;

template <class Menu>
SheetReader readerOfMenu(TestPage& page) {
  return SheetReader([&page](Sheet& sheet) { page.find<Menu>()->describe(sheet); });
}

TEST(FileMenu, SavesAndOpensAndForgetsEarlierTexts) {
  TestPage page("func first() {\n  ret\n}\n");
  page.browser.typed = {"; earlier"};
  page.browser.warning = "The storage is full.";
  SheetReader menu = readerOfMenu<FilesFeature>(page);
  menu.press("file");
  EXPECT_THAT(menu.text(), HasSubstr("## History\nThe storage is full.\n[; earlier]\n[Forget these…]"));
  menu.press("file:save");
  EXPECT_EQ(page.browser.downloads.at(0).name, "first.sir");
  menu.press("history:0");
  EXPECT_EQ(page.document().editor().text(), "; earlier");
  menu.press("history:forget");
  menu.press("file");
  menu.press("file");
  EXPECT_TRUE(menu.has("history:empty"));
}

TEST(ExamplesMenu, MarksTheOpenOneAndCanBeUndone) {
  TestPage page("; mine");
  SheetReader menu = readerOfMenu<ExamplesFeature>(page);
  menu.press("examples");
  EXPECT_THAT(menu.text(), Not(HasSubstr("> [")));
  menu.press("example:01-spill");
  EXPECT_THAT(menu.text("example:01-spill"), HasSubstr("> ["));
  page.undo();
  EXPECT_EQ(page.document().editor().text(), "; mine");
}

TEST(ViewMenu, RemembersAChoiceAndOffersThePlainViewOnlyFromTheOther) {
  TestPage page("");
  SheetReader menu = readerOfMenu<SettingsFeature>(page);
  menu.press("view");
  menu.press("theme:dark");
  EXPECT_EQ(page.browser.recall("theme"), "dark");
  EXPECT_THAT(menu.text(), HasSubstr("[Light]\n> [Dark]\n## Text size\n> [Normal]"));
  EXPECT_TRUE(menu.has("view:plain"));
  page.browser.isPlain = true;
  EXPECT_FALSE(menu.has("view:plain"));
}

TEST(ShareMenu, SaysThatALinkIsCopiedOnlyWhileThatIsTrueOfTheText) {
  TestPage page("; one", "http://localhost:8000/");
  SheetReader menu = readerOfMenu<SharingFeature>(page);
  menu.press("share");
  EXPECT_EQ(page.browser.clipboard, *page.link());
  EXPECT_THAT(menu.text("share:local"), HasSubstr("only on this machine"));
  page.find<SharingFeature>()->clipboardAnswered(false);
  EXPECT_EQ(menu.text("share:uncopied"), "Press Ctrl+C to copy the link.");
  menu.press("share:embed");
  page.find<SharingFeature>()->clipboardAnswered(true);
  EXPECT_EQ(menu.text("share:copied"), "The HTML is copied.");
  EXPECT_THAT(page.browser.clipboard, HasSubstr("<iframe"));

  page.open("; two");
  EXPECT_THAT(menu.text(), HasSubstr("to copy the link.\nLink: " + *page.link() + "\n"));
}

}  // namespace
}  // namespace spillway::web
