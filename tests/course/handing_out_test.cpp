#include "core/course/handing_out.h"

#include <gmock/gmock.h>

#include "core/course/lesson.h"

namespace spillway {
namespace {

constexpr std::string_view kNotesAbove =
    ";; lesson: T\n"
    ";; answer: Two,\r\n"
    ";;   of course.\r"
    ";; edit: Mend it.\n"
    ";; solution:\n"
    ";; - ret 1\n"
    ";; + ret 2\n"
    "func f() -> i32 {\n"
    "  ret 1\n"
    "}\n"
    ";; hint: Count.";

Link linkAtReturn() {
  const std::string source(kNotesAbove);
  const std::string caret = std::to_string(source.find("  ret 1"));
  return {source, {{"break", "9,f.1"}, {"anchor", std::to_string(source.find("+ ret"))}, {"caret", caret}}};
}

TEST(HandingOut, KeepsBreakpointsAndTheCaretWithTheirLines) {
  Link link = linkAtReturn();
  course::leaveOutSolution(link);
  EXPECT_EQ(link["break"], "6,f.1");
  EXPECT_EQ(link["caret"], std::to_string(link.source.find("  ret 1")));
  EXPECT_EQ(link["anchor"], std::to_string(link.source.find("func")));

  course::holdBackSpoilers(link);
  EXPECT_EQ(link.source, ";; lesson: T\n;; edit: Mend it.\nfunc f() -> i32 {\n  ret 1\n}\n");
  EXPECT_EQ(link["break"], "4,f.1");
  EXPECT_EQ(link["caret"], std::to_string(link.source.find("  ret 1")));
}

TEST(HandingOut, LosesNoNote) {
  Link link = linkAtReturn();
  const std::string spoilers = course::holdBackSpoilers(link);
  link.source += "; the last line has no end";
  const std::optional<course::Lesson> lesson = course::readLesson(course::withSpoilers(link.source, spoilers));
  EXPECT_EQ(lesson->answer, "Two, of course.");
  EXPECT_EQ(lesson->hint, "Count.");
  EXPECT_EQ(lesson->task, "Mend it.");
}

TEST(HandingOut, LeavesOtherProgramsAlone) {
  const Link program = {";; hint: mine\nfunc f() {}", {{"break", " 2,x"}}};
  Link link = program;
  course::leaveOutSolution(link);
  EXPECT_EQ(course::holdBackSpoilers(link), "");
  EXPECT_EQ(link.source, program.source);
  EXPECT_EQ(link.view, program.view);
}

}  // namespace
}  // namespace spillway
