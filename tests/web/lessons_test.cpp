#include <set>

#include <gmock/gmock.h>

#include "core/course/track.h"
#include "core/share/link.h"
#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/lessons/lesson_menu_feature.h"
#include "web/lessons/lessons_feature.h"

namespace spillway::web {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Lessons : public testing::Test {
 protected:
  const std::string& text() { return page.document().editor().text(); }

  std::string goal() {
    finishWork(page);
    return card.text("lesson:goal");
  }

  std::string goalAfterTyping(std::string_view whole) {
    page.document().editor().amend(whole);
    page.catchUp();
    return goal();
  }

  void solve() {
    for (const char* id : {"lesson:show-hint", "lesson:show-solution", "lesson:solve"}) card.press(id);
  }

  TestPage page{""};
  LessonsFeature& feature = *page.find<LessonsFeature>();
  SheetReader card{[this](Sheet& sheet) { feature.describe(sheet); }};
  SheetReader menu{[this](Sheet& sheet) { page.find<LessonMenuFeature>()->describe(sheet); }};
};

TEST_F(Lessons, AreFinishedOnlyWithTheirOwnOptionsAndClaims) {
  menu.press("lesson:07-spills");
  const std::string start = text();
  EXPECT_THAT(start, Not(HasSubstr("hint")));
  EXPECT_THAT(goal(), HasSubstr("2 of 3 checks passed"));
  page.setOption("regs", "all");
  EXPECT_THAT(goal(), HasSubstr("set regs back to 4"));
  EXPECT_THAT(goalAfterTyping(start.substr(0, start.find("expect"))), HasSubstr("bring back"));
  EXPECT_EQ(page.browser.recall("lessons"), "");
  solve();
  EXPECT_THAT(goal(), HasSubstr("Goal met"));
  EXPECT_EQ(page.browser.recall("lessons"), "7. Spills");
  card.press("lesson:next");
  EXPECT_EQ(feature.title(), "8. Calling conventions");
  EXPECT_FALSE(card.has("lesson:hint"));
}

TEST_F(Lessons, AreNotFinishedByPassingTheirTestsAlone) {
  menu.press("lesson:07-spills");
  std::string cheat = text();
  EXPECT_THAT(cheat, Not(HasSubstr("model")));
  cheat.insert(cheat.find("  a = xor"), "  deopt\n");
  EXPECT_THAT(goalAfterTyping(cheat), HasSubstr("'mix' leaves work to the interpreter"));
  cheat.replace(cheat.find("deopt"), 5, "t = eq x, 12\nt = select t, 4, 57\nret t\nnever:");
  EXPECT_THAT(goalAfterTyping(cheat), HasSubstr("any numbers: mix(0, 0) returned 57"));
  EXPECT_EQ(page.browser.recall("lessons"), "");
}

TEST_F(Lessons, AreKnownUnderAnIndentedComment) {
  goalAfterTyping(";; lesson: 7. Spills\n;;   was 7\n");
  EXPECT_EQ(feature.title(), "7. Spills");
  EXPECT_THAT(card.text("lesson:text"), HasSubstr("spill"));
}

TEST_F(Lessons, AreListedByTrackWithWhatAnyTabHasFinished) {
  menu.press("lessons");
  EXPECT_THAT(menu.text(), testing::ContainsRegex(
                               "The compiler: from source to bytes.*5\\. .*compiler: registers and frames.*6\\. "));
  EXPECT_THAT(menu.text(), Not(HasSubstr("(done)")));
  page.browser.stored["lessons"] = "6. Liveness\nA teacher's";
  EXPECT_THAT(menu.text(), HasSubstr("6. Liveness (done)"));
  menu.press("lesson:01-bytes");
  solve();
  goal();
  EXPECT_EQ(page.browser.recall("lessons"), "6. Liveness\nA teacher's\n1. From a value to bytes");
}

TEST_F(Lessons, LeadOnToTheEndOfTheirTrackAndNoFurther) {
  std::set<std::string_view> tracks;
  const StockLesson* expected = nullptr;
  for (const StockLesson& lesson : stockLessons()) {
    const bool startsTrack = tracks.insert(course::trackOf(lesson.notes)).second;
    EXPECT_EQ(expected, startsTrack ? nullptr : &lesson) << lesson.name;
    expected = nextInTrack(lesson);
  }
  EXPECT_EQ(expected, nullptr);
}

TEST_F(Lessons, KeepTheTitlesThatStoredProgressAndEditsGoBy) {
  for (const std::string title :
       {"1. From a value to bytes", "2. Branches and SSA", "3. Loops and parallel moves", "4. Instruction selection",
        "5. REX, ModRM and SIB", "6. Liveness", "7. Spills", "8. Calling conventions", "9. Frame layout and alignment",
        "10. Vectors, VEX and EVEX", "11. TLAB allocation", "12. Reference maps", "13. Guards and deoptimisation",
        "14. Inlining and node sizes"}) {
    const std::string edit = ";; lesson: " + title + "\n; mine\n";
    const StockLesson* lesson = stockLessonMeantBy(edit);
    ASSERT_NE(lesson, nullptr) << title;
    page.browser.typed = {"; another", edit};
    openLesson(page, *lesson);
    EXPECT_EQ(text(), edit);
  }
}

TEST_F(Lessons, GiveNoTickToAnotherOfTheSameTitle) {
  EXPECT_THAT(goalAfterTyping(";; lesson: 7. Spills\nfunc f() {}\ntest f()\n;; text: Mine."), HasSubstr("Goal met"));
  EXPECT_EQ(page.browser.recall("lessons"), "");
  EXPECT_FALSE(card.has("lesson:next"));
}

TEST_F(Lessons, SayWhyASolutionIsNotPutIn) {
  const std::string edited =
      ";; lesson: T\nfunc f() -> i32 {\n  ret 3\n}\n;; hint: h\n;; solution:\n;; - ret 1\n;; + ret 2";
  goalAfterTyping(edited);
  solve();
  EXPECT_EQ(text(), edited);
  EXPECT_THAT(card.text("lesson:unsolved"), HasSubstr("no longer has the lines"));

  menu.press("lesson:01-bytes");
  solve();
  card.press("lesson:show-solution");
  EXPECT_THAT(card.text(), Not(HasSubstr("no longer")));
  card.press("lesson:solve");
  EXPECT_THAT(card.text("lesson:unsolved"), HasSubstr("already"));
}

TEST_F(Lessons, GoInTheStepsThatTheyHave) {
  SheetReader steps([this](Sheet& sheet) { feature.describeInSteps(sheet); });
  goalAfterTyping(";; lesson: T\n;; text: Look.\n;; edit: Mend.");
  EXPECT_THAT(steps.text(), testing::AllOf(HasSubstr("Look."), Not(HasSubstr("Mend.")), HasSubstr("[Next: Edit]")));
  steps.press("lesson:on");
  EXPECT_THAT(steps.text(), testing::AllOf(Not(HasSubstr("Look.")), HasSubstr("Mend."), Not(HasSubstr("Next"))));
  steps.press("lesson:back");
  EXPECT_FALSE(steps.has("lesson:back"));
}

TEST_F(Lessons, LinkToThePanelsThatTheyName) {
  for (const StockLesson& lesson : stockLessons()) {
    openLesson(page, lesson);
    card.press("lesson:show-answer");
    card.press("lesson:show-hint");
    for (const char* note : {"lesson:text", "lesson:predict", "lesson:answer", "lesson:edit", "lesson:hint"})
      EXPECT_THAT(card.text(note), Not(testing::ContainsRegex("`|\\[[A-Z]"))) << lesson.name;
  }
  goalAfterTyping(";; lesson: T\n;; text: See a[i] in [[Passes]], not [Nowhere].");
  EXPECT_THAT(card.text("lesson:text"), HasSubstr("See a[i] in [Passes], not [Nowhere]."));
  card.press("panel:passes");
  EXPECT_TRUE(page.panels().isOpen("passes"));
}

class HandedOut : public Lessons {
 protected:
  static constexpr std::string_view kProgram = ";; lesson: T\nfunc f() -> i32 {\n  ret 1\n}\nexpect f lacks \"call\"\n";
  static constexpr std::string_view kSpoilers = ";; answer: Forty.\n;; hint: Count.\n";

  static std::string lesson(std::string_view more) { return std::string(kProgram).append(more); }
  static std::string linkTo(std::string_view more) { return *writeLink({lesson(more)}, ""); }
  std::string goalAfterEditing(std::string_view more) { return goalAfterTyping(lesson(more)); }

  std::string hintOnCard() {
    if (!card.has("lesson:hint")) card.press("lesson:show-hint");
    return card.text("lesson:hint");
  }
};

TEST_F(HandedOut, LessonKeepsItsTestsAndOptions) {
  page.openLink(linkTo("options regs=4\ntest f() == 2"));
  EXPECT_THAT(goalAfterEditing("options regs=4"), HasSubstr("to finish, bring back the line 'test f() == 2'"));
  EXPECT_THAT(goalAfterEditing("options regs=4\ntest f() == 1"), HasSubstr("bring back"));
  EXPECT_THAT(goalAfterEditing("test f() == 2"), HasSubstr("to finish, set regs back to 4"));
  EXPECT_THAT(goalAfterEditing("options regs=4\ntest f() == 2 xfail \"no\""), HasSubstr("1 of 2 checks passed"));
}

TEST_F(HandedOut, LessonIsMetOnceItsProgramIsMended) {
  page.openFiles(oneFile(lesson("test g() == 2")));
  EXPECT_THAT(goalAfterEditing(""), HasSubstr("bring back"));
  EXPECT_THAT(goalAfterEditing("test g() == 2\ntest f() == 1\nfunc g() -> i32 {\nret 2\n}"), HasSubstr("Goal met"));
}

TEST_F(HandedOut, LessonKeepsItsDriversAndSignatures) {
  const std::string claims = "exercise f\ntest drive() == 2\n";
  page.openLink(linkTo(claims + "func drive() -> i32 {\nr = call f()\nret r\n}"));
  EXPECT_THAT(goalAfterEditing(claims + "func drive() -> i32 {\nret 2\n}"), HasSubstr("expected 2, but it returned 1"));
  page.openLink(*page.link());
  EXPECT_THAT(goal(), HasSubstr("expected 2, but it returned 1"));
}

TEST_F(HandedOut, LessonMayStartWithAnError) {
  page.openLink(*writeLink({";; lesson: T\nfunc f() -> i32 {\n  ret ___\ntest f() == 2\n"}, ""));
  EXPECT_THAT(goal(), HasSubstr("the text has an error"));
  EXPECT_THAT(goalAfterTyping(";; lesson: T\nfunc f() -> i32 {\nret 2\n}\n"), HasSubstr("bring back"));
  EXPECT_THAT(goalAfterTyping(text() + "test f() == 2\n"), HasSubstr("Goal met"));
}

TEST_F(HandedOut, GoalGoesAlongInTheStudentsLinkButYieldsToTheTeachersNext) {
  page.openLink(linkTo("test f() == 2"));
  goalAfterEditing("");
  const std::string own = *page.link();
  page.openLink(linkTo("test f() == 1"));
  EXPECT_THAT(goalAfterEditing("test f() == 1"), HasSubstr("Goal met"));
  page.openLink(own);
  EXPECT_THAT(goalAfterEditing(""), HasSubstr("bring back the line 'test f() == 2'"));
}

TEST_F(HandedOut, GoalIsRecalledWithItsOwnTextAlone) {
  page.browser.goals[lesson("; mine")] = "options\ntest f() == 2";
  page.open(lesson("; mine"));
  EXPECT_THAT(goalAfterEditing(""), HasSubstr("bring back"));
  page.open(lesson("; another of that title"));
  EXPECT_THAT(goal(), HasSubstr("Goal met"));
}

TEST_F(HandedOut, GoalDoesNotBindTheAuthor) {
  goalAfterEditing("test f() == 2");
  EXPECT_THAT(goalAfterEditing(""), HasSubstr("Goal met"));
  page.openLink(linkTo("test f() == 2"));
  EXPECT_THAT(goalAfterEditing(";; solution:\n;; - ret 1\n;; + ret 2"), HasSubstr("Goal met"));
  EXPECT_THAT(*page.link(), Not(HasSubstr("goal=")));
}

TEST_F(HandedOut, AnswerAndHintAreOnTheCardAloneAndLeaveWithTheText) {
  page.openLink(linkTo(kSpoilers));
  EXPECT_EQ(text(), kProgram);
  EXPECT_THAT(card.text(), Not(HasSubstr("Forty")));
  card.press("lesson:show-answer");
  EXPECT_THAT(card.text("lesson:answer"), HasSubstr("Forty."));
  EXPECT_EQ(page.wholeSources()[FileId{}].text, lesson(kSpoilers));
  EXPECT_EQ(readLink(*page.link())->source, lesson(kSpoilers));
  EXPECT_THAT(*page.link(), Not(HasSubstr("Forty")));

  page.openFiles(oneFile(lesson(kSpoilers)));
  EXPECT_EQ(text(), kProgram);
  const std::string authors = lesson(kSpoilers) + ";; solution:\n;; - ret 1\n";
  page.openFiles(oneFile(authors));
  EXPECT_EQ(text(), authors);
}

TEST_F(HandedOut, AnswerAndHintOutlastAReloadTheHistoryAndAnotherTitle) {
  page.openLink(linkTo(kSpoilers));
  const std::string adapted = ";; lesson: Mine\nfunc g() {}\ntest g()\n";
  EXPECT_THAT(goalAfterTyping(adapted), HasSubstr("Goal met"));
  const std::string view = page.view();
  page.browser.goals[adapted] = feature.storedHandout();

  page.open("");
  page.undo();
  page.catchUp();
  EXPECT_THAT(hintOnCard(), HasSubstr("Count."));
  page.browser.goals.clear();
  page.open("");
  page.resume({oneFile(adapted), Origin::Typed}, view);
  EXPECT_THAT(hintOnCard(), HasSubstr("Count."));
  EXPECT_THAT(goal(), HasSubstr("Goal met"));

  card.press("lesson:notes-in");
  EXPECT_EQ(text(), adapted + std::string(kSpoilers));
  EXPECT_EQ(page.wholeSources()[FileId{}].text, text());
}

TEST_F(HandedOut, AnswerAndHintKeepTheFormThatDraftsHave) {
  page.browser.goals[lesson("")] = "options\ntest f() == 2\n\n;; hint: Count.\n";
  page.open(lesson(""));
  EXPECT_THAT(hintOnCard(), HasSubstr("Count."));
  EXPECT_THAT(goal(), HasSubstr("bring back the line 'test f() == 2'"));
  EXPECT_EQ(feature.storedHandout(), page.browser.goals[lesson("")]);
}

TEST_F(HandedOut, BreakpointsStayOnTheirLines) {
  page.open(";; lesson: T\n;; hint: h\n;; solution:\n;; - ret 1\n;; + ret 2\nfunc f() -> i32 {\n  ret 1\n}\n");
  page.run().toggleBreakpoint(7);
  page.openLink(*page.link());
  EXPECT_THAT(page.run().breakpoints().lines(), ElementsAre(3));
}

}  // namespace
}  // namespace spillway::web
