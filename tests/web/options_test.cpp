#include <random>

#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/options/options_feature.h"
#include "web/workspace/embedded.h"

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
  EXPECT_THAT(
      page.document().editor().text(),
      StartsWith("options opt=2 regs=3 allocator=colouring cpu=v4 abi=win64 frame_pointer=on locals=stack\nfunc"));
}

TEST(OptionMenusOfExamples, LeaveWhatIsSelectedInItsFunction) {
  std::mt19937 random(1);
  const auto below = [&](size_t count) { return static_cast<uint32_t>(random() % count); };
  TestPage page("");
  for (const auto& [name, text, fileName] : exampleFiles()) {
    if (fileName != std::string(name) + ".sir") continue;
    page.open(text);
    for (int round = 0; round < 3 && page.document().hasCode(); ++round) {
      const Listing& listing = page.document().listing();
      const auto function = idAt<FunctionId>(below(listing.functionCount()));
      const size_t slots = slotCount(listing[function].frame);
      page.select(round == 0
                      ? Subject{Subject::Is::Slot, function, below(slots)}
                      : Subject{Subject::Is::Instruction, function, below(listing[function].instructions.size())});
      const OptionMenu& menu = optionMenus()[below(optionMenus().size())];
      page.setOption(menu.key, menu.choices[below(menu.choices.size())].value);
      EXPECT_EQ(page.attention().function(), function) << name << ", " << menu.key;
      EXPECT_EQ(page.attention().selectedInstruction().function, function) << name << ", " << menu.key;
    }
  }
}

}  // namespace
}  // namespace spillway::web
