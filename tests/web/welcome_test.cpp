#include <gmock/gmock.h>

#include "core/share/link.h"
#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/welcome/welcome_feature.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

std::string startText() { return std::string(exampleFiles().front().contents); }

bool welcomes(const Workspace& workspace) { return workspace.panels().openAt(Place::Welcome) != nullptr; }

TEST(Welcome, IsOverCodeWithNothingToFearAndAFrameToLookAt) {
  TestPage page(startText());
  const inspect::FunctionReport& function = page.document().listing()[idAt<FunctionId>(0)];
  for (const inspect::InstructionReport& instruction : function.instructions)
    EXPECT_THAT(instruction.text, testing::Not(testing::ContainsRegex("xmm|call")));
  EXPECT_LE(function.instructions.size(), 12U);
  EXPECT_EQ(slotCount(function.frame), 3U);
}

TEST(Welcome, StaysThroughAReloadAndTypingAndThenNeverComesBack) {
  TestPage page(startText());
  page.resume({oneFile(startText()), Origin::Opened}, page.view());
  page.document().editor().amend("; mine");
  page.catchUp();
  EXPECT_TRUE(welcomes(page));
  SheetReader([&](Sheet& sheet) { page.find<WelcomeFeature>()->describe(sheet); }).press("welcome:lesson");
  EXPECT_THAT(page.document().editor().text(), testing::StartsWith(";; lesson: 1."));
  EXPECT_FALSE(welcomes(page));
  EXPECT_FALSE(welcomes(Workspace(page.browser, featureTable(), startText())));
}

TEST(Welcome, IsNotForLinksDraftsOrEmbeds) {
  TestPage linked(startText());
  linked.openLink(*writeLink({startText()}, ""));
  EXPECT_FALSE(welcomes(linked));
  TestPage drafted(startText());
  drafted.open("; mine", Origin::Typed);
  EXPECT_FALSE(welcomes(drafted));

  struct Frame final : FakeHost {
    using FakeHost::FakeHost;
    bool isEmbedded() const override { return true; }
  } frame("");
  EXPECT_FALSE(welcomes(Workspace(frame, featureTable(), startText())));
}

}  // namespace
}  // namespace spillway::web
