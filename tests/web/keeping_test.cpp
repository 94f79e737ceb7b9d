// What the page needs from its model to keep texts, and to share them.

#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "core/program/options.h"
#include "core/share/link.h"
#include "tests/web/page.h"
#include "web/sharing/sharing.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

constexpr std::string_view kDoubling = "func f(x: i32) -> i32 {\n  y = add x, x\n  ret y\n}\n";
constexpr const char* kPublicBase = "https://example.org/";

std::vector<std::string> topicsOfRemarks(const Workspace& workspace) {
  std::vector<std::string> topics;
  for (const LinkRemark& remark : remarksOnLink(workspace)) topics.push_back(remark.topic);
  return topics;
}

Draft typedDraft(const char* text) { return {oneFile(text), Origin::Typed}; }

TEST(LeftTexts, HaveTheWholeOfWhatIsUndone) {
  Document document(oneFile(""));
  Project& project = document.project();
  document.editor().type("A");
  project.open(oneFile("example "));
  document.editor().move(Motion::TextEnd, false);
  for (const char* word : {"B", " and", " more"}) document.editor().type(word);
  project.undo();
  project.undo();
  project.redo();
  EXPECT_THAT(project.takeLeftDrafts(), testing::ElementsAre(typedDraft("A"))) << "part of an edit is just undone";

  while (document.editor().text() != "A") project.undo();
  EXPECT_THAT(project.takeLeftDrafts(),
              testing::ElementsAre(typedDraft("example B and more"), Draft{oneFile("example "), Origin::Opened}));
  EXPECT_EQ(project.origin(), Origin::Typed);
  EXPECT_EQ(document.editor().selection(), Selection::at(1));
  project.redo();
  EXPECT_THAT(project.takeLeftDrafts(), testing::ElementsAre(typedDraft("A")));
  EXPECT_EQ(project.origin(), Origin::Opened);

  project.undo();
  document.editor().type("C");
  project.redo();
  EXPECT_EQ(document.editor().text(), "AC") << "an edit leaves nothing to redo";
}

TEST(LeftTexts, CannotBeUndoneToOnceForgotten) {
  Project project(oneFile("secret"));
  project.open(oneFile("mine"), Origin::Typed);
  project.forgetEdits();
  project.undo();
  EXPECT_EQ(project.files().sources(), oneFile("mine"));
  EXPECT_EQ(project.origin(), Origin::Typed);
}

TEST(Resuming, BringsBackTheTextWithItsSolutionAndTheRun) {
  const std::string lesson = ";; lesson: L\n" + std::string(kDoubling) + ";; solution:\n;; - ret y\n;; + ret x\n";
  TestPage before(lesson, kPublicBase);
  ASSERT_TRUE(before.run().start("f(4)"));
  TestPage after("", kPublicBase);
  after.resume({oneFile(lesson), Origin::Typed}, before.view());
  EXPECT_EQ(after.document().editor().text(), lesson);
  ASSERT_TRUE(after.run().session());
  EXPECT_EQ(after.run().session()->callText(), "f(4)");
}

TEST(Resuming, OffersTheStartAsATextOrALink) {
  for (const std::string& start : {std::string(kDoubling), *writeLink({std::string(kDoubling), {}}, kPublicBase)}) {
    TestPage workspace("; edited", kPublicBase);
    workspace.offerStart(start);
    workspace.startAgain();
    EXPECT_EQ(workspace.document().editor().text(), kDoubling);
  }
}

TEST(Sharing, KeepsTheCallThroughAnErrorAndStartsItOnceThatIsMended) {
  TestPage sender(kDoubling, kPublicBase);
  ASSERT_TRUE(sender.run().start("f(4)"));
  EXPECT_THAT(topicsOfRemarks(sender), testing::IsEmpty());
  sender.document().editor().type("?");
  sender.catchUp();
  EXPECT_THAT(topicsOfRemarks(sender), testing::ElementsAre("run"));

  TestPage receiver("", kPublicBase);
  ASSERT_TRUE(receiver.openLink(*sender.link()));
  EXPECT_EQ(*receiver.link(), *sender.link());
  receiver.document().editor().erase(Motion::Right);
  receiver.catchUp();
  ASSERT_TRUE(receiver.run().session());
  EXPECT_EQ(receiver.run().session()->callText(), "f(4)");
  EXPECT_TRUE(receiver.keys().areWith(KeyHolder::Source)) << "one who is typing keeps the keys";
}

TEST(Sharing, APastedLinkIsTextInACommentOrAString) {
  const std::string link = *writeLink({std::string(kDoubling), {}}, kPublicBase);
  for (const char* before : {";", "; see ", "  ret x # ", "// ", ";; text: ", "print \"", "print \"a \\\" "})
    EXPECT_FALSE(opensAsLink(link, before)) << before;
  for (const char* before : {"", "  ", "  ret x", "print \";\"", "print \"a\" "})
    EXPECT_TRUE(opensAsLink(link, before)) << before;
  EXPECT_FALSE(opensAsLink("; see " + link, ""));
}

TEST(Sharing, SaysWhenTheLinkKeepsAGoalThatTheTextHasLeft) {
  const std::string lesson = ";; lesson: L\n" + std::string(kDoubling);
  TestPage workspace("", kPublicBase);
  ASSERT_TRUE(workspace.openLink(*writeLink({lesson + "test f(1) == 3\n", {}}, kPublicBase)));
  EXPECT_THAT(topicsOfRemarks(workspace), testing::IsEmpty());
  workspace.document().editor().amend(lesson + "test f(1) == 2\n");
  EXPECT_THAT(topicsOfRemarks(workspace), testing::ElementsAre("goal"));
}

TEST(Keys, StayInAFieldWhileAnOptionIsSet) {
  TestPage workspace(kDoubling, kPublicBase);
  workspace.keys().giveToField("bytes");
  workspace.setOption("opt", "2");
  EXPECT_TRUE(workspace.keys().areWithField("bytes"));
}

TEST(Keys, StayWithARefusedCall) {
  TestPage workspace(kDoubling, kPublicBase);
  ASSERT_TRUE(workspace.run().start("f(4)"));
  workspace.keys().giveToField("call");
  workspace.run().setCall("g(");
  workspace.run().end();
  workspace.run().move(Move::Step, Direction::Forwards);
  EXPECT_FALSE(workspace.run().callError().empty());
  EXPECT_TRUE(workspace.keys().areWithField("call"));
}

}  // namespace
}  // namespace spillway::web
