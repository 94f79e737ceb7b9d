#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/options/options_feature.h"

namespace spillway::web {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class OptionMenusOfPage : public testing::Test {
 protected:
  void edit(std::string_view text) {
    page.document().editor().amend(text);
    page.catchUp();
  }

  TestPage page{"func f() {\n}\n"};
  OptionsFeature& options = *page.find<OptionsFeature>();
  SheetReader reader{[this](Sheet& sheet) { options.describe(sheet); }};
};

TEST_F(OptionMenusOfPage, ARareOneComesOutWhenTheTextSetsItAndStaysUntilAnotherText) {
  const std::string atFirst = reader.text();
  EXPECT_THAT(atFirst, HasSubstr("regs: all"));
  EXPECT_THAT(atFirst, Not(HasSubstr("abi")));
  edit("options abi=win64\n");
  EXPECT_THAT(reader.text(), HasSubstr("abi: win64"));
  edit("options abi=win\n");
  EXPECT_THAT(reader.text(), HasSubstr("abi: sysv"));
  page.open("func g() {\n}\n");
  EXPECT_EQ(reader.text(), atFirst);
}

TEST_F(OptionMenusOfPage, EveryChoiceCanBeMadeAndCompiles) {
  SheetReader folded([this](Sheet& sheet) { options.describeFolded(sheet); });
  for (SheetReader* each : {&reader, &folded}) {
    for (const OptionMenu& menu : optionMenus()) {
      for (const Sheet::Alternative& choice : menu.choices) {
        each->press(std::string("option:").append(menu.key).append("=").append(choice.value));
        ASSERT_FALSE(page.document().hasErrors()) << page.document().editor().text();
        EXPECT_EQ(menu.valueIn(page.document().compilation()->options()), choice.value);
      }
    }
  }
  EXPECT_THAT(page.document().editor().text(),
              StartsWith("options opt=2 regs=4 cpu=v4 abi=win64 frame_pointer=on locals=stack\nfunc"));
}

}  // namespace
}  // namespace spillway::web
