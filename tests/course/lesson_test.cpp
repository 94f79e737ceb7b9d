#include "core/course/lesson.h"

#include <filesystem>

#include <gmock/gmock.h>

#include "tests/support/compile.h"
#include "web/course/course.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using Goal = web::Course::Goal;

TEST(Lesson, JoinsLinesIntoParagraphs) {
  const auto lesson = course::readLesson(
      ";; hint: not yet a lesson\n;; Lesson: T\nfunc f() {}\n;; text: a\n;;   hint: b\n;;\n;;\n;; c d: "
      "e\n;;\n;;\xc2\xa0hint: h");
  ASSERT_TRUE(lesson);
  EXPECT_EQ(lesson->title, "T");
  EXPECT_EQ(lesson->text, "a hint: b\nc d: e");
  EXPECT_EQ(lesson->hint, "h");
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
    for (const std::string& part : {lesson->text, lesson->question, lesson->answer, lesson->task, lesson->hint})
      EXPECT_NE(part, "") << file;
    ++count;
  }
  EXPECT_EQ(count, 14U);
}

TEST(Course, IsFinishedOnlyWithTheLessonsOwnOptionsAndClaims) {
  const std::string source = testing_support::readProjectFile("assets/lessons/07-spills.sir");
  web::Course course;
  course.add("spills", source);
  web::Workspace workspace("", "");
  const auto goal = [&] {
    while (workspace.work().hasMore) continue;
    course.follow(workspace.document);
    return course.goal();
  };
  course.open(course.entries()[0], workspace);
  const std::string start = workspace.document.editor().text();
  EXPECT_THAT(start, testing::Not(HasSubstr("hint")));
  EXPECT_EQ(goal().is, Goal::Is::Unmet);
  workspace.setOption("regs", "all");
  EXPECT_THAT(goal().words, HasSubstr("set regs back to 4"));
  workspace.open(start.substr(0, start.find("expect")));
  EXPECT_THAT(goal().words, HasSubstr("bring back"));
  EXPECT_EQ(course.progress(), "");
  course.solve(workspace);
  EXPECT_EQ(goal().is, Goal::Is::Met);
  EXPECT_EQ(course.progress(), "7. Spills");
}

}  // namespace
}  // namespace spillway
