#include <string>

#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"
#include "web/registers/registers_feature.h"
#include "web/run/program_traits.h"
#include "web/stack/stack_feature.h"

namespace spillway::web {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class AssemblyRun : public testing::Test {
 public:
  TestPage page{""};

 protected:
  void start(const std::string& text, const std::string& call) {
    page.open(oneFile(".intel_syntax noprefix; " + text, Language::Gas));
    ASSERT_TRUE(page.run().start(call)) << page.run().callError();
  }

  void runTo(uint32_t line, Direction direction = Direction::Forwards) {
    page.run().toggleBreakpoint(line);
    page.run().move(Move::Run, direction);
    page.run().toggleBreakpoint(line);
  }

  template <class Panel>
  std::string textOfPanel() {
    return SheetReader([this](Sheet& sheet) { page.find<Panel>()->describe(sheet); }).text();
  }
  std::string stack() { return textOfPanel<StackFeature>(); }
};

constexpr const char* kFrames = R"(.globl f
#: func f(n: i32) -> i64
f:
  push rbx
  sub rsp, 32
  mov rax, qword ptr fs:0x28
  mov [rsp+24], rax
  mov [rsp+16], edi
  push 7
  call g
  mov byte ptr [rsp+32], 0
  add rsp, 40
  pop rbx
  ret
g:
  mov rax, [rsp+8]
  mov [rsp-16], rax
  ret
)";

TEST_F(AssemblyRun, LabelsTheStackFromTheRunInBothDirections) {
  start(kFrames, "f(-5)");
  runTo(18);
  const std::string inCallee = stack();
  for (const char* row :
       {"Call 1: f waits at line 10", "return to | outside",
        "saved rbx | 0xca11e40000000003 | written by 'push rbx' on line 4", "canary | 0x", "n as passed | -5",
        "4 B | never written", "16 B | never written", "rsp+8 | argument | 7", "Call 2: g is at line 18",
        "rsp+0 | return to | f, line 10", "rsp-16 | red zone, by line 17 | 7"})
    EXPECT_THAT(inCallee, HasSubstr(row));
  runTo(12);
  EXPECT_THAT(stack(), AllOf(HasSubstr("overwritten canary | 0 |"), Not(HasSubstr("red zone"))));
  runTo(18, Direction::Backwards);
  EXPECT_EQ(stack(), inCallee);
  runTo(6, Direction::Backwards);
  EXPECT_THAT(stack(), AllOf(HasSubstr("32 B | never written"), Not(HasSubstr("canary"))));
}

TEST_F(AssemblyRun, ShowsShadowSpaceAndWhatACallHasLeft) {
  start(
      ".globl f\nf: sub rsp, 40\ncall g\nxor ecx, ecx; call free\nadd rsp, 40\nxor eax, eax; ret\n"
      "g: mov [rsp+8], rcx\nret\n#: options abi=win64\n",
      "f(1, 2, 3, 4, 5)");
  runTo(8);
  EXPECT_THAT(stack(), AllOf(HasSubstr("argument | 5"), HasSubstr("shadow space, 32 B | never written"),
                             HasSubstr("rsp+8 | shadow space, rcx at entry | 1")));
  runTo(5);
  EXPECT_THAT(textOfPanel<RegistersFeature>(), HasSubstr("r8 | left by a call"));
}

TEST_F(AssemblyRun, GivesTheMiddleOfADeepRecursionOnlyHeadings) {
  start(".globl f\nf: dec edi\njz 1f\ncall f\n1: ret\n", "f(2500)");
  runTo(5);
  const StackRows& rows = page.find<StackFeature>()->rows();
  EXPECT_EQ(rows.size(), 2500U + 2000U);
  EXPECT_THAT(stack(), HasSubstr("rsp+0 | return to | f, line 4"));
}

TEST_F(AssemblyRun, GivesAProcessItsCommandLineAndItsStreams) {
  start(".globl _start\n_start: mov eax, 60\nsyscall\n", "_start()");
  EXPECT_THAT(stack(), AllOf(HasSubstr("rsp+0 | argc | 1"), HasSubstr("argv[0]"), Not(HasSubstr("return to"))));
  EXPECT_TRUE(mayPrint(page.document()));
  EXPECT_TRUE(mayRead(page.document()));
}

TEST_F(AssemblyRun, SaysTheCauseOnlyWhileItStandsAtAViolation) {
  start(".globl f\nf: inc rbx\nret\n", "f()");
  page.run().move(Move::Run, Direction::Forwards);
  EXPECT_EQ(page.run().session()->line().number(), 3U);
  EXPECT_EQ(page.run().session()->remark(), "breaks the rule callee_saved");
  EXPECT_THAT(page.notices().current()->message, HasSubstr("'inc rbx' on line 2"));
  page.run().move(Move::Run, Direction::Forwards);
  EXPECT_EQ(page.run().session()->remark(), "returned 0, after 1 violation");
  EXPECT_FALSE(page.notices().current());
}

}  // namespace
}  // namespace spillway::web
