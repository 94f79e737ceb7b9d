#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/frame/frame_feature.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(FramePanel, GivesEachOwnerOfASlotItsOwnReason) {
  DescribedPage<FrameFeature> page(inspectedInput("shared-slot") + "options opt=0\n");
  page.turnTo("shared");
  EXPECT_THAT(page.reader.text(),
              AllOf(HasSubstr("| a, u spill | QWORD · 8 B | a: It is live across the call on line 8"),
                    HasSubstr("\nu: On line 15, none of the 4 general registers is free")));
  EXPECT_THAT(page.reader.text("sum"), HasSubstr("8 (return address) + "));
}

TEST(FramePanel, NamesWhatIsPassedOnTheStackFromBothSides) {
  DescribedPage<FrameFeature> page(shippedExample("07-conventions"));
  EXPECT_THAT(page.reader.text("slot:0"), HasSubstr("Argument 7 of seven, g: i64"));
  page.reader.press("slot:0");
  EXPECT_THAT(page.selectedInstruction().text, HasSubstr("mov [rsp]"));

  page.turnTo("seven");
  EXPECT_THAT(page.reader.text("slot:8"), HasSubstr("g argument, in the caller's frame"));
  page.reader.press("svg");
  ASSERT_EQ(page.browser.downloads.size(), 1U);
  EXPECT_EQ(page.browser.downloads[0].name, "seven-frame.svg");
  for (const char* id : {"svg:for", "svg:blank"}) page.reader.press(id);
  ASSERT_EQ(page.browser.downloads.size(), 2U);
  EXPECT_EQ(page.browser.downloads[1].name, "seven-frame-blank.svg");
}

}  // namespace
}  // namespace spillway::web
