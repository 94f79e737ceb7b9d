// A program of several files, in the page.

#include "web/files/files.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "tests/web/described.h"
#include "web/examples/example.h"
#include "web/notices/notices_feature.h"
#include "web/results/results_feature.h"
#include "web/source/line_facts.h"
#include "web/source/source_feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class TwoFiles : public testing::Test {
 protected:
  static constexpr const char* kDriver = "func f(x: i64) -> i64 {\n  y = call twice(x)\n  ret y\n}\ntest f(4) == 8\n";
  static constexpr const char* kHelper =
      "func twice(x: i64) -> i64 {\n  y = add x, x\n  ret y\n}\ntest twice(1) == 3\noptions opt=0\n";
  static constexpr FileId kFirst{0};
  static constexpr FileId kSecond{1};

  TwoFiles() { openFiles(page, {{"main.sir", kDriver}, {"util.sir", kHelper}}); }

  FileSet& files() { return page.document().files(); }
  std::vector<std::string> names() {
    std::vector<std::string> all;
    for (const SourceFile& file : page.document().sources()) all.push_back(file.name);
    return all;
  }
  void typeIn(FileId file, std::string_view text) {
    page.goTo(file, 0);
    page.document().editor().type(text);
    page.catchUp();
  }
  void renameTo(std::string_view name) {
    page.reader.press("files:rename");
    page.reader.enter(FileCommands::kNameField, name);
  }

  DescribedPage<SourceFeature> page{""};
  SheetReader notices{[this](Sheet& sheet) { page.find<NoticesFeature>()->describe(sheet); }};
  SheetReader results{[this](Sheet& sheet) { page.find<ResultsFeature>()->describe(sheet); }};
};

TEST_F(TwoFiles, TheTabFollowsTheRunAndOnlyItsFileIsMarked) {
  page.run().toggleBreakpoint(Line(2, kSecond));
  EXPECT_EQ(LineFacts::of(page, 1).breakpoint, LineFacts::Breakpoint::None);
  ASSERT_TRUE(page.run().start("f(4)"));
  page.run().move(Move::Run, Direction::Forwards);
  finishWork(page);
  EXPECT_EQ(page.run().session()->line(), Line(2, kSecond));
  EXPECT_EQ(files().shown(), kSecond);
  EXPECT_TRUE(LineFacts::of(page, 1).run && LineFacts::of(page, 1).isLit);

  page.reader.press("files:shown=main.sir");
  EXPECT_FALSE(LineFacts::of(page, 1).run || LineFacts::of(page, 1).isLit);
  EXPECT_TRUE(page.keys().areWith(KeyHolder::Listing)) << "a look at another file does not end the stepping";
}

TEST_F(TwoFiles, AVariableIsLitInItsOwnFile) {
  page.showFile(kSecond);
  const std::optional<Subject> y = page.feature.subjectAt(1, 2);
  ASSERT_TRUE(y && y->is == Subject::Is::Variable);
  EXPECT_EQ(page.document().listing().nameOf(y->function), "twice");
  page.attention().point(y);
  EXPECT_TRUE(LineFacts::of(page, 1).words[0].isLit);
  page.showFile(kFirst);
  for (const LineFacts::Word& word : LineFacts::of(page, 1).words) EXPECT_FALSE(word.isLit);
}

TEST_F(TwoFiles, VerdictsAndErrorsLeadToTheirFiles) {
  finishWork(page);
  EXPECT_THAT(results.text("passed:5"), HasSubstr("line 5 of main.sir"));
  EXPECT_THAT(results.text("failed:util.sir:5"), HasSubstr("line 5 of util.sir"));
  results.press("go:util.sir:5");
  EXPECT_EQ(page.document().caretLine(), Line(5, kSecond));

  typeIn(kSecond, "?\n");
  page.showFile(kFirst);
  EXPECT_TRUE(LineFacts::of(page, 0).marks.empty());
  page.goToError(Direction::Forwards);
  EXPECT_EQ(page.document().caretLine(), Line(1, kSecond));
  EXPECT_FALSE(LineFacts::of(page, 0).marks.empty());
}

TEST_F(TwoFiles, BreakpointsStayWithTheirLinesWhateverIsDoneToTheFiles) {
  const auto lines = [this] { return page.run().breakpoints().lines(); };
  page.run().toggleBreakpoint(Line(2, kFirst));
  page.run().toggleBreakpoint(Line(2, kSecond));
  typeIn(kSecond, "\n");
  renameTo("other");
  EXPECT_THAT(lines(), ElementsAre(Line(2, kFirst), Line(3, kSecond)));
  page.showFile(kFirst);
  page.reader.press("files:remove");
  EXPECT_THAT(lines(), ElementsAre(Line(3, kFirst)));
  notices.press("notice:undo");
  EXPECT_THAT(names(), ElementsAre("other.sir", "main.sir"));
  EXPECT_THAT(lines(), ElementsAre(Line(3, kFirst), Line(2, kSecond)));
}

TEST_F(TwoFiles, EachHasItsOwnUndoAndThenAllGoBackTogether) {
  const Sources opened = page.document().sources();
  typeIn(kFirst, ";a\n");
  typeIn(kSecond, ";b\n");
  page.showFile(kFirst);
  page.undo();
  page.undo();
  EXPECT_EQ(files()[kFirst].editor.text(), kDriver);
  EXPECT_EQ(files()[kSecond].editor.text(), std::string(";b\n") + kHelper);

  const Sources edited = page.document().sources();
  page.open("; another");
  notices.press("notice:undo");
  EXPECT_EQ(page.document().sources(), edited);
  page.showFile(kSecond);
  page.undo();
  EXPECT_EQ(page.document().sources(), opened);
}

TEST_F(TwoFiles, ARemovedFileIsKeptInTheHistoryAndInTheMenu) {
  typeIn(kSecond, ";b\n");
  const Sources whole = page.document().sources();
  page.document().project().takeLeftDrafts();
  page.reader.press("files:remove");
  EXPECT_THAT(page.document().project().takeLeftDrafts(), ElementsAre(Draft{whole, Origin::Typed}));
  EXPECT_FALSE(page.reader.has("files:menu")) << "the last one stays";
  page.reader.press("files:back:0");
  EXPECT_EQ(page.document().sources(), whole);
  page.undo();
  EXPECT_EQ(page.document().editor().text(), kHelper);
}

TEST_F(TwoFiles, NamesDifferAndTellTheirLanguages) {
  page.reader.press("files:add=nasm");
  page.reader.press("files:add=nasm");
  renameTo("Util.sir");
  EXPECT_THAT(page.reader.text("files:problem"), HasSubstr("Another file is called"));
  page.reader.enter(FileCommands::kNameField, " ");
  EXPECT_THAT(page.reader.text("files:problem"), HasSubstr("Type a name"));
  page.reader.press("files:cancel");
  EXPECT_THAT(names(), ElementsAre("main.sir", "util.sir", "file.asm", "file2.asm"));

  renameTo("a:b,c/util.bril");
  EXPECT_EQ(page.document().language(), Language::Bril);
  page.reader.press("language=gas");
  addFiles(page, {{"util.sir", ""}, {"notes.txt", ""}});
  EXPECT_THAT(names(), ElementsAre("main.sir", "util.sir", "file.asm", "a_b_c_util.s", "util2.sir", "notes.txt.sir"));
}

TEST_F(TwoFiles, NoneIsOpenedUnlessAllCanBe) {
  const Sources before = page.document().sources();
  openFiles(page, {{"a.s", ""}, {"a.o", std::string("\177ELF\0\1\0\0\0", 9)}});
  EXPECT_THAT(notices.text(), HasSubstr("a.o is not a text file"));
  addFiles(page, std::vector<ChosenFile>(kMostFiles - 1, {"a.s", ""}));
  EXPECT_THAT(notices.text(), HasSubstr("at most 32 files"));
  EXPECT_EQ(page.document().sources(), before);
}

TEST_F(TwoFiles, AClaimAboutTheSourceReadsTheFunctionsOwnFile) {
  typeIn(kFirst, "expect twice.source contains \"add x, x\"\n");
  finishWork(page);
  EXPECT_TRUE(results.has("passed:1")) << results.text();
}

TEST_F(TwoFiles, AnOptionIsChangedWhereItIsSet) {
  page.setOption("opt", "2");
  EXPECT_EQ(files()[kFirst].editor.text(), kDriver);
  EXPECT_THAT(files()[kSecond].editor.text(), HasSubstr("options opt=2"));
}

TEST_F(TwoFiles, ALinkHasThemAllWithThePinAndTheView) {
  page.find<Pinner>()->pinListing();
  typeIn(kSecond, ";b\n");
  page.run().toggleBreakpoint(Line(3, kSecond));
  TestPage other("");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.document().sources(), page.document().sources());
  EXPECT_EQ(other.document().caretLine(), Line(2, kSecond));
  EXPECT_THAT(other.run().breakpoints().lines(), ElementsAre(Line(3, kSecond)));
  EXPECT_EQ(other.find<Pinner>()->pinnedSources()[kSecond].text, kHelper);
  EXPECT_EQ(*other.link(), *page.link());
}

TEST_F(TwoFiles, TheCaretAndBreakpointsKeepTheirLinesWhenALinkLeavesOthersOut) {
  typeIn(kFirst, "test f(1) == 2 hidden\ntest f(2) == 4 hidden\n");
  typeIn(kSecond, "test twice(3) == 6 hidden\n");
  page.run().toggleBreakpoint(Line(4, kFirst));
  page.run().toggleBreakpoint(Line(4, kSecond));
  page.document().editor().moveByLines(2, false);
  TestPage other("");
  ASSERT_TRUE(other.openLink(*page.link()));
  EXPECT_EQ(other.document().editor().text(), kHelper);
  EXPECT_EQ(other.document().caretLine(), Line(3, kSecond));
  EXPECT_THAT(other.run().breakpoints().lines(), ElementsAre(Line(2, kFirst), Line(3, kSecond)));
}

TEST_F(TwoFiles, AreSavedAndSentToTheCpuUnderTheirNames) {
  saveSource(page);
  EXPECT_THAT(page.browser.downloads, ElementsAre(testing::FieldsAre("main.sir", "text/plain", kDriver),
                                                  testing::FieldsAre("util.sir", "text/plain", kHelper)));
  page.browser.isServed = true;
  page.find<CpuTester>()->ask();
  EXPECT_THAT(page.browser.sentToCpu, ElementsAre(page.document().sources()));
}

TEST(Examples, EachHasItsTwoLinesAndPassesItsTests) {
  TestPage page("");
  for (const auto& [name, title, summary, sources] : Example::all()) {
    EXPECT_FALSE(title.empty() || summary.empty() || title.starts_with(' ')) << name;
    // The command line tests the others.
    if (sources.size() == 1) continue;
    page.open(sources);
    finishWork(page);
    EXPECT_TRUE(page.isStock(page.document().sources())) << name;
    EXPECT_THAT(page.document().tests().claims(), testing::SizeIs(testing::Gt(0U))) << name;
    EXPECT_EQ(page.document().tests().count(Verdict::Is::Passed), page.document().tests().claims().size()) << name;
  }
}

}  // namespace
}  // namespace spillway::web
