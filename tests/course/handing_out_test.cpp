#include "core/course/handing_out.h"

#include <gmock/gmock.h>

#include "core/course/lesson.h"

namespace spillway {
namespace {

std::string handoutOf(const std::string& text, Language language = Language::Sir) {
  return course::handedOut(oneFile(text, language))[FileId{}].text;
}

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
  course::handOut(link);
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

TEST(HandingOut, LeavesAKeyItsHeadersAndOpenDrivers) {
  Link link = {R"(exercise f
class Box { x: i32 }
; Returns its argument.
func f(x: i32) -> i32 { ret 1234 }

; The secret is 5678.
func answer(x: i32) -> i32 {
  x = call part(x)
  ret x
}

func part(x: i32) -> i32 { ret 5678 }
func drive(answer: i32) { call f(answer) }
func compare() { call old_model() }
func old_model() {}
test drive(1) points 2
test compare()
test drive(any) like drive
expect answer.code_size < 9
test f(any) like answer
test f(4321) == oops( HIDDEN ; why
expect "hidden" f lacks "hidden"
)",
               {{"break", "13"}, {"run", "f(4321)"}, {"step", "2"}}};
  course::handOut(link);
  EXPECT_EQ(link.source, R"(class Box { x: i32 }
; Returns its argument.
func f(x: i32) -> i32 {
  trap  ; your code goes here
}

func drive(answer: i32) { call f(answer) }
test drive(1) points 2
expect "hidden" f lacks "hidden"
)");
  EXPECT_THAT(link.view, testing::ElementsAre(testing::Pair("break", "7")));
  EXPECT_EQ(handoutOf(link.source), link.source);
}

TEST(HandingOut, KeepsTheModelOfAnOrdinaryTestUnlessThatIsHidden) {
  const std::string functions = "func f(x: i32) {}\nfunc spare() {}\n";
  const std::string open = functions + "func slow(x: i32) {}\ntest f(any) like slow";
  EXPECT_EQ(handoutOf(open), open);
  EXPECT_EQ(handoutOf(open + " hidden"), functions);
}

TEST(HandingOut, FindsAnExerciseInAssemblyHoweverItsLabelIsWritten) {
  const std::pair<std::string, Language> kStarts[] = {
      {";: exercise f\nf\n", Language::Nasm},
      {";: exercise f\nsection .data\nsection mine exec\nf: ", Language::Nasm},
      {"#: exercise f\nf :\n", Language::Gas},
      {"#: exercise f\nf(int):\n", Language::Gas},
      {"#: exercise f\n.pushsection .data\n.popsection\nf:\n", Language::Gas}};
  for (const auto& [start, language] : kStarts) {
    EXPECT_THAT(handoutOf(start + "cqo\nret\n", language),
                testing::AllOf(testing::HasSubstr("ud2"), testing::Not(testing::HasSubstr("cqo"))))
        << start;
  }
}

TEST(HandingOut, KeepsWhatADriverInAssemblyNeedsThoughItFollowsASecret) {
  const std::string handout = handoutOf(R"(;: exercise f
;: test drive() == 1
section .data
secret: dq 1
COUNT equ 4
align 16
vector: times COUNT dd 1
section .text
f: mov rax, [secret]
  lea rcx, [sub]
  jmp rcx
sub: cqo
  ret
extern qsort
compare: xor eax, eax
  ret
drive: sub rsp, 8
  movaps xmm0, [vector]
  lea rcx, [compare]
  call f
)",
                                        Language::Nasm);
  for (const char* needed : {"COUNT equ 4", "align 16", "vector: times", "extern qsort", "compare: xor"})
    EXPECT_THAT(handout, testing::HasSubstr(needed));
  EXPECT_THAT(handout, testing::Not(testing::ContainsRegex("secret|cqo")));
}

TEST(HandingOut, LeavesOtherProgramsAlone) {
  const Link program = {";; hint: mine\nfunc f() {}", {{"break", " 2,x"}}};
  Link link = program;
  course::handOut(link);
  EXPECT_EQ(course::holdBackSpoilers(link), "");
  EXPECT_EQ(link.source, program.source);
  EXPECT_EQ(link.view, program.view);
}

}  // namespace
}  // namespace spillway
