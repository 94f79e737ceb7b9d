#include "core/course/lesson.h"

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/course/goal.h"
#include "core/course/leak.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

std::optional<std::string> findLeakIn(const std::string& text, const std::string& pinned = "",
                                      const std::vector<course::Change>& known = {},
                                      Language language = Language::Sir) {
  return course::findLeak(oneFile(text, language), pinned.empty() ? Sources() : oneFile(pinned, language), known);
}

using testing::HasSubstr;
using testing::Optional;

TEST(Lesson, JoinsLinesIntoParagraphs) {
  const auto lesson = course::readLesson(
      ";; hint: not yet a lesson\n;; Lesson: T\nfunc f() {}\n;; text: a\n;;   hint: b\n;;\n;;\n;; c d: "
      "e\n;;\n;;\xc2\xa0hint: h");
  ASSERT_TRUE(lesson);
  EXPECT_EQ(lesson->title, "T");
  EXPECT_EQ(lesson->text, "a hint: b\nc d: e");
  EXPECT_EQ(lesson->hint, "h");
}

TEST(Lesson, EndsANoteAtTheFirstLineThatIsNone) {
  for (const std::string comment : {";; was 7", ";;was 7", ";; TODO: more", ";; - was 7"}) {
    Diagnostics mistakes;
    const std::string text = fmt::format(
        ";; lesson: T\n{0}\nfunc f() {{\n  {0}\n  ;;   indented\n}}\n;; text: a\n;; b\n\n{0}\n;; more\n", comment);
    const auto lesson = course::readLesson(text, mistakes);
    EXPECT_EQ(lesson->title, "T") << comment;
    EXPECT_EQ(lesson->text, "a b") << comment;
    EXPECT_FALSE(mistakes.hasErrors()) << comment;
  }
  EXPECT_EQ(course::readLesson(";; lesson: A long\r\n;;   title")->title, "A long title");
}

TEST(Lesson, KeepsChangesThatStandApartInTheSolution) {
  const std::string text = ";; lesson: T\n;; solution:\n;; - a\n;; + b\n\n;; - c\n;; + d\n\n;; ----\n;; mine\n";
  EXPECT_EQ(course::readLesson(text)->solution.size(), 2U);
  EXPECT_EQ(course::withoutSolution(text), ";; lesson: T\n\n\n;; ----\n;; mine\n");
}

TEST(Lesson, MayNameItsTrack) {
  Diagnostics mistakes;
  const std::string text = ";; lesson: T\n;; track: Frames\n;; was 7\n\n;; trace: by hand\n";
  EXPECT_EQ(course::readLesson(text, mistakes)->track, "Frames");
  EXPECT_FALSE(mistakes.hasErrors());
  EXPECT_EQ(course::withTitleAlone(text), ";; lesson: T\n;; was 7\n\n;; trace: by hand\n");
  EXPECT_EQ(course::readLesson(";; lesson: T")->track, "");
}

TEST(Lesson, ShowsNothingOfAMisspeltPart) {
  Diagnostics mistakes;
  EXPECT_EQ(course::readLesson(";; lesson: T\n;; predict: q\n;; anwser: a\n;;   b", mistakes)->question, "q");
  EXPECT_TRUE(mistakes.hasErrors());
}

TEST(Leak, IsFoundInEachOfOursOnceItIsSolved) {
  for (const auto& file : std::filesystem::directory_iterator(SPILLWAY_SOURCE_DIR "/assets/lessons")) {
    const std::string start = testing_support::readProjectFile("assets/lessons/" + file.path().filename().string());
    const std::vector<course::Change> solution = course::readLesson(start)->solution;
    Diagnostics ignored;
    const std::string solved = *course::applySolution(start, solution, ignored);
    const auto leakOf = [&](const std::string& text, const std::string& pinned = "",
                            const std::vector<course::Change>& known = {}) {
      return findLeakIn(text, pinned, known, *languageOfFile(file.path().string()));
    };
    EXPECT_EQ(leakOf(start, start), std::nullopt) << file;
    EXPECT_EQ(leakOf(course::withTitleAlone(start), "", solution), std::nullopt) << file;
    EXPECT_THAT(leakOf(solved), Optional(HasSubstr("the program has it"))) << file;
    EXPECT_THAT(leakOf(course::withTitleAlone(solved), "", solution), Optional(HasSubstr("the program")));
    EXPECT_THAT(leakOf(start, solved), Optional(HasSubstr("pinned"))) << file;
    EXPECT_THAT(leakOf(start, course::withoutSolution(solved)), Optional(HasSubstr("pinned"))) << file;
    EXPECT_THAT(leakOf("func f() {}", solved), Optional(HasSubstr("pinned"))) << file;
  }
}

TEST(Leak, IsFoundInPartAndWhateverItsSpacing) {
  const std::string notes = ";; lesson: T\n;; solution:\n;; - x = 1\n;; + x = 2\n;; - y = 1\n;; + y = 2\n;; - ret\n";
  EXPECT_FALSE(findLeakIn(notes + "x = 1\ny = 1\nret"));
  EXPECT_TRUE(findLeakIn(notes + "x = 1\ny=2 ; mine\nret"));
  EXPECT_TRUE(findLeakIn(notes + "x = 3\ny = 2\nret"));
  EXPECT_TRUE(findLeakIn(notes + "x = 1\ny = 1"));
}

TEST(Leak, IsFoundUnderAnyOtherHeading) {
  const auto under = [](std::string_view title, std::string_view heading) {
    return findLeakIn(
        fmt::format("{} T\nfunc f() {{\n  x = 7\n}}\n;; hint: h\n{}\n;; -   x = 7\n;; +   x = 42\n", title, heading));
  };
  EXPECT_FALSE(under(";; lesson:", ";; solution:"));
  EXPECT_THAT(under(";; leson:", ";; solution:"), Optional(HasSubstr("line 7")));
  for (const char* heading : {";; solutoin:", ";; solution",
                              ";; solution :", "; solution:", ";;; solution:", ";;   solution:", ";; the key:", ""})
    EXPECT_THAT(under(";; lesson:", heading), Optional(HasSubstr("line 7"))) << heading;
  EXPECT_TRUE(findLeakIn("?;; lesson: T\nx = 42\n;; solution:\n;; - x = 7\n;; + x = 42"));
  for (const char* notes : {";; soluton:\n;; + x = 42", ";; soluton: x = 42", ";; solution:\n;; - x = 7\n; + x = 42"})
    EXPECT_TRUE(findLeakIn(std::string(";; lesson: T\nx = 7\n") + notes)) << notes;
  EXPECT_TRUE(findLeakIn(";; leson: T\nx = 42\n;; solution:\n;;\n;; - x = 7\n;; + x = 42"));
  EXPECT_FALSE(findLeakIn(";; solution: by halving\nx = 7\n; + 1, for the end"));
  EXPECT_FALSE(findLeakIn(";; lesson: T\nfunc f() {}\n;; text: a list\n;; - one\n;; -\n;; + two"));
}

TEST(Leak, IsFearedOfAKeyWithAnError) {
  const std::string program = "func f() -> i32 {\nret 1\n}\ntest f() == 1 hidden\n";
  EXPECT_FALSE(findLeakIn(program + "exercise f"));
  for (const char* slip : {"exercise g", "exercis f", "test f() == 1 hiden", "test f() == 1\n  hidden"})
    EXPECT_THAT(findLeakIn(program + slip), Optional(HasSubstr("has an error"))) << slip;
  EXPECT_FALSE(findLeakIn("func f( {\ntest f() == 1 hiden"));

  const std::string lesson = ";; lesson: T\nfunc f() -> i32 {\nret ?\n}\n;; solution:\n;; - ret ?\n;; + ret 1\n\n";
  EXPECT_FALSE(findLeakIn(lesson + "test f() == 1"));
  EXPECT_FALSE(findLeakIn(lesson + "test f() == 1 hidden"));
  EXPECT_THAT(findLeakIn(lesson + "test f() == 1 hiden"), Optional(HasSubstr("has an error")));
}

TEST(Goal, IsTheOptionsAndClaimsAndThenTheBareCode) {
  EXPECT_EQ(course::goalOf("options opt=1 REGS=4\nexpect f lacks \"a\" ; why\nfunc f() {\n\n  ? ; so\n test f()",
                           Language::Sir),
            "options regs=4\ntest f()\nexpect f lacks \"a\"\nfunc f() {\n?");
}

TEST(Lesson, LeavesOtherProgramsAlone) {
  const std::string program = ";; solution: mine\n;; - x\nfunc f() {}";
  EXPECT_FALSE(course::readLesson(program));
  EXPECT_EQ(course::withoutSolution(program), program);
}

TEST(Lesson, EachOfOursHasEveryPart) {
  size_t count = 0;
  for (const auto& file : std::filesystem::directory_iterator(SPILLWAY_SOURCE_DIR "/assets/lessons")) {
    const auto lesson =
        course::readLesson(testing_support::readProjectFile("assets/lessons/" + file.path().filename().string()));
    ASSERT_TRUE(lesson) << file;
    for (const std::string& part :
         {lesson->track, lesson->text, lesson->question, lesson->answer, lesson->task, lesson->hint})
      EXPECT_NE(part, "") << file;
    ++count;
  }
  EXPECT_GE(count, 16U);
}

}  // namespace
}  // namespace spillway
