#include <string>

#include "core/claims/verdict.h"
#include "core/convention/checker.h"
#include "tests/convention/marked.h"

namespace spillway::convention {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Convention, IsNotWatchedWithoutAssembly) {
  const Compiled compiled = testing_support::compile("func f() {\n}\n");
  const guest::Launch launch = launchOf(*compiled, *parseCall(*compiled, "f", {}));
  EXPECT_EQ(checkerOf(startMachine(compiled->image(), launch)), nullptr);
}

TEST(CalleeSaved, IsEachRegisterThatTheConventionKeeps) {
  for (const std::string reg : {"rbx", "rbp", "r12", "r13", "r14", "r15"}) {
    EXPECT_THAT(expectMarked("f: nop\nmov " + reg + ", 1\nret #! callee_saved"),
                HasSubstr("f returns with " + reg + " changed: 'mov " + reg + ", 1' on line 2"));
    expectNone("f: push " + reg + "; mov " + reg + ", 1; pop " + reg + "; ret");
  }
  for (const std::string change : {"mov esi, 1", "mov dil, 1", "movhps xmm6, [rsp]", "pxor xmm15, xmm15"}) {
    expectNone("f: " + change + "; ret");
    expectMarked("f: " + change + "\nret #! callee_saved" + kWin64);
  }
  expectNone("f: vinserti128 ymm6, ymm6, xmm0, 1; vzeroupper; inc rbx; dec rbx; ret" + kWin64);
}

TEST(CalleeSaved, NamesTheFirstWriteAndTheLast) {
  EXPECT_THAT(expectMarked("f: push rbx; push r12\nmov ebx, 1\nmov r12d, 2\npop rbx\npop r12\n"
                           "ret #! callee_saved #! callee_saved"),
              HasSubstr("'mov ebx, 1' on line 2 overwrote its caller's value, and 'pop rbx' on line 4 wrote it last"));
  EXPECT_THAT(expectMarked("f: push rbx\nmov ebx, 1\npop rbx\nmov bh, 2\nret #! callee_saved"),
              AllOf(HasSubstr("'mov bh, 2' on line 4"), Not(HasSubstr("line 2"))));
}

TEST(CalleeSaved, BlamesOnlyTheCalleeAndEachPlaceOnce) {
  const std::string callee = "\ng: inc rbx\nret #! callee_saved";
  expectMarked("f: call g; call g; ret" + callee);
  expectMarked("f: push rbx; call g; pop rbx; ret" + callee);
  expectMarked("f: push rbx; mov ebx, 1; pop rbx; call g; ret" + callee);
  expectMarked("f: call g; mov ebx, 7\nret #! callee_saved" + callee);
}

TEST(CalleeSaved, IsOwedByATailCallAndByAJumpBack) {
  expectMarked("f: mov ebx, 1; mov edi, 1\njmp abs #! callee_saved");
  expectMarked("f: mov ebx, 1\njmp g #! callee_saved", "func g() -> i64 {\nret 1\n}\n");
  expectMarked("f: mov ebx, 1; jmp g", ".globl g; g: nop\nret #! callee_saved");
  expectMarked("f: mov ebx, 1; pop rcx\njmp rcx #! callee_saved");
  expectNone("f: mov ebx, 1; xor edi, edi; jmp exit");
}

TEST(StackPointer, MustBeWhereItWas) {
  EXPECT_THAT(expectMarked("f: nop\npush rbx\nret #! stack_pointer"),
              HasSubstr("rsp 8 bytes below where it was at entry, so it would return to what 'push rbx' on line 2"));
  EXPECT_THAT(expectMarked("f: sub rsp, 8\nadd rsp, 24\nret #! stack_pointer"),
              HasSubstr("16 bytes above where it was at entry: 'add rsp, 24' on line 2 moved it last"));
  expectMarked("f: call g; ret\ng: pop rax\nret #! stack_pointer");
  expectMarked("f: push rbx; mov edi, 1\njmp abs #! stack_pointer");
}

TEST(StackPointer, IsOwedByAJumpOutOfAssemblyThatPassesOverACaller) {
  expectMarked("f: call g; ret\ng: pop rcx; pop rcx\njmp rcx #! stack_pointer");
}

TEST(StackPointer, MayGoAnywhereMeanwhile) {
  expectNone("f: push rbp; mov rbp, rsp; sub rsp, 1000; and rsp, -64; call g; leave; ret\ng: ret");
  expectNone("f: call 1f\n1: pop rax; ret");
  expectNone("f: push 1; call g; ret\ng: ret 8");
  expectNone("f: pop rcx; push rcx; ret");
  // What longjmp does.
  expectNone("f: mov rdi, rsp; lea rsi, [rip+1f]; call g\n1: ret\ng: call h\nh: nop; mov rsp, rdi; jmp rsi");
}

TEST(ReturnAddress, NamesWhatOverwroteIt) {
  EXPECT_THAT(expectMarked("f: sub rsp, 8\nmov byte ptr [rsp+9], 7\nadd rsp, 8\nret #! return_address"),
              HasSubstr("'mov byte ptr [rsp+9], 7' on line 2 overwrote it"));
  EXPECT_THAT(expectMarked("f: sub rsp, 8; mov rdi, rsp; mov esi, 65; mov edx, 12\ncall memset\n"
                           "add rsp, 8\nret #! return_address"),
              HasSubstr("'call memset' on line 2"));
  expectMarked("f: add rsp, 8; call g; sub rsp, 8\nret #! return_address\ng: ret");
}

TEST(Alignment, IsOwedToTheLibraryAndToOtherFiles) {
  EXPECT_THAT(expectMarked("f: mov edi, 1\ncall abs #! alignment\nret"),
              HasSubstr("abs is called with rsp 8 bytes above a multiple of 16"));
  expectMarked("f: sub rsp, 4; lea rax, [rip+g]\ncall rax #! alignment\nadd rsp, 4; ret", ".globl g; g: ret");
  expectMarked("f: nop\ncall g #! alignment\nret", "func g() -> i64 {\nret 1\n}\n");
  expectMarked("f: call g; ret\ng: mov edi, 1\njmp abs #! alignment");
  expectNone("f: call g; ret\ng: ret");
  expectNone("f: mov edi, 1; jmp abs");
}

TEST(Alignment, IsNoFaultOfWhoIsHandedIt) {
  expectMarked("f: nop\ncall g #! alignment\nret", ".globl g; g: push rax; mov edi, 1; call abs; pop rcx; ret");
}

TEST(RedZone, EndsAt128Bytes) {
  expectNone("f: mov [rsp-128], rdi; mov rax, [rsp-128]; ret");
  EXPECT_THAT(expectMarked("f: nop\nmov [rsp-129], rdi\nmov rax, [rsp-129] #! red_zone\nret"),
              HasSubstr("reads back what 'mov [rsp-129], rdi' on line 2 wrote, but that lay over 128 bytes"));
  expectNone("f: mov [rsp-129], rdi; mov al, [rsp-128]; ret");
  expectNone("f: mov rax, [rsp-200]; ret");
  expectMarked("f: push rdi; mov [rsp-128], rdi; pop rdi; push rdi\nmov rax, [rsp-128] #! red_zone\npop rdi; ret");
  expectMarked("f: mov [rsp-200], rdi; sub rsp, 200\npop rcx #! red_zone\nadd rsp, 192; ret");
}

TEST(RedZone, IsNoneUnderWin64) {
  expectMarked("f: mov [rsp-8], rcx\nmov rax, [rsp-8] #! red_zone\nret" + kWin64);
  expectMarked("f: push rcx; pop rcx\nmov rax, [rsp-8] #! red_zone\nret" + kWin64);
  expectNone("f: mov [rsp+8], rcx; push rcx; pop rcx; mov rax, [rsp+8]; ret" + kWin64);
}

TEST(RedZone, IsLostAtAnyCall) {
  for (const std::string place : {"[rsp-8]", "[rsp-16]", "[rsp-64]"}) {
    EXPECT_THAT(expectMarked("f: mov " + place + ", rdi\ncall g\nmov rax, " + place + " #! red_zone\nret\n" +
                             "g: push rbx; pop rbx; ret"),
                HasSubstr("below rsp at 'call g' on line 2"));
    expectNone("f: mov " + place + ", rdi; call g; mov " + place + ", rdi; mov rax, " + place + "; ret\ng: ret");
  }
  expectMarked(
      "f: mov [rsp-32], rdi; call g; lea rsi, [rsp-32]; lea rdi, [rsp-64]; mov ecx, 8\n"
      "rep movsb #! red_zone\nret\ng: ret");
}

TEST(RedZone, LetsWhatWasGivenUpBeReadUnlessItDecides) {
  const std::string givenUp = "f: push 5; pop rax; call g; sub rsp, 8\n";
  expectNone(givenUp + "pop rcx; ret\ng: ret");
  expectMarked(givenUp + "pop rax #! red_zone\nret\ng: ret");
  expectNone(givenUp + "mov rdi, rsp; call h; pop rax; ret\ng: ret\nh: mov [rdi], rdi; ret");
}

std::string verdictOn(const std::string& text) {
  const Compiled compiled = assemble(text);
  const claims::Test& test = compiled->claims().tests.front();
  const Verdict verdict = judge(*compiled, test, Engine::Stepper, outcomeOf(compiled));
  return fmt::format("{}: {}", nameOf(verdict.is), verdict.message);
}

TEST(Convention, FailsATestWithTheCause) {
  EXPECT_THAT(verdictOn("f: mov ebx, 1; mov eax, ebx\nret\n#: test f() == 1"),
              HasSubstr("failed: it breaks the rule callee_saved on line 2: f returns with rbx changed"));
  EXPECT_THAT(verdictOn("f: push 0\nret\n#: test f() == 1"), HasSubstr("failed: it breaks the rule stack_pointer"));
}

TEST(Convention, LetsAFunctionWithoutTypesBeVoid) {
  const std::string text = "f: xor edi, edi; jmp free\n#: test f()";
  EXPECT_EQ(verdictOn(text), "passed: ");
  EXPECT_THAT(verdictOn(text + " == 0"), HasSubstr("decides the result of f"));
}

}  // namespace
}  // namespace spillway::convention
