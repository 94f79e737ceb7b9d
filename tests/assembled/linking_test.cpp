#include <gmock/gmock.h>

#include "tests/assembled/programs.h"

namespace spillway::assembled {
namespace {

using testing::HasSubstr;

TEST(AssemblyLinking, ReachesTheLibraryInEveryWayThatCompilersDo) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
    .section .rodata
one:   .string "one\n"
two:   .string "two"
    .text
    .globl main
main:
    push %rbx
    mov stdout@GOTPCREL(%rip), %rax
    mov (%rax), %rsi
    lea one(%rip), %rdi
    call fputs@PLT
    mov $two, %edi
    call *puts@GOTPCREL(%rip)
    movabs $two, %rdi
    mov stdout, %rsi
    call fputs
    pop %rbx
    xor %eax, %eax
    ret
#: test main() == 0 prints "one\ntwo\ntwo"
#: expect main contains "offset two"
#: expect main avoids printf
)"}}),
            "");
}

TEST(AssemblyLinking, FillsInJumpTablesOfBothKinds) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
    .globl near, far
near:
    lea .Lnear(%rip), %rdx
    movslq (%rdx,%rdi,4), %rax
    add %rdx, %rax
    jmp *%rax
far:
    jmp *.Lfar(,%rdi,8)
.L1: mov $10, %eax
    ret
.L2: mov $20, %eax
    ret
    .section .rodata
.Lnear: .long .L1 - .Lnear, .L2 - .Lnear
.Lfar:  .quad .L2, .L1
#: test near(0) == 10
#: test near(1) == 20
#: test far(0) == 20
#: test far(1) == 10
)"}}),
            "");
}

TEST(AssemblyLinking, KeepsASectionTogether) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
    .globl plus2, plus1, back, size, second
plus2: inc %rdi
plus1: lea 1(%rdi), %rax
    ret
back: jrcxz plus2
    jmp plus1
size: lea end(%rip), %rax
    lea first(%rip), %rcx
    sub %rcx, %rax
    ret
second: movzbl first+1(%rip), %eax
    ret
    .data
first: .byte 0
    .byte 0
next: .byte 7
blank: .zero 5
end:
#: test plus2(1) == 3
#: test back(1, 0, 0, 0) == 3
#: test back(1, 0, 0, 1) == 2
#: test size() == 8
#: test second() == 0
)"}}),
            "");
}

TEST(AssemblyLinking, JoinsFilesOfAllLanguagesInBothDirections) {
  EXPECT_EQ(failuresOf({{"driver.sir", R"(
data count: i64 = 5
extern func scale(x: f64, n: i32) -> f64
func twice(n: i64) -> i64 {
  ret (add n, n)
}
func all() -> i64 {
  before: i64 = read (addr count)
  a = call bump(3)
  after: i64 = read (addr count)
  b: i64 = read (addr seven)
  print before, after, a, b, (call scale(1.5, 2))
  ret 0
}
test all() == 0 prints "5 6 106 7 3\n"
)"},
                        {"bump.s", R"(
    .globl bump
bump: push %rax
    incq count(%rip)
    call twice
    mov %rax, %rdi
    call helper
    pop %rcx
    ret
helper: lea 100(%rdi), %rax
    ret
)"},
                        {"scale.asm", R"(
default rel
global scale, seven
section .text
scale: call helper
    mulsd xmm0, xmm1
    ret
helper: cvtsi2sd xmm1, edi
    ret
section .data
seven: dq 7
)"}}),
            "");
}

TEST(AssemblyLinking, LetsAssemblyWriteAnArrayThatTheCallerHasRead) {
  EXPECT_EQ(failuresOf({{"driver.sir", R"(
options opt=2
func f(a: i32[]) -> i32 {
  before = load a, 0
  call clear(a)
  ret (sub before, (load a, 0))
}
test f(i32[9]) == 9
)"},
                        {"clear.s", "#: func clear(a: i32[])\nclear: movl $0, 24(%rdi)\nret\n"}}),
            "");
}

TEST(AssemblyLinking, ResolvesWeakAndCommonNames) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
    .globl chosen, absent, shared
    .weak pick, nobody
    .comm buffer, 4, 4
    .comm after, 8, 8
pick: mov $1, %eax
    ret
chosen: jmp pick
absent: mov nobody@GOTPCREL(%rip), %rax
    ret
shared: push %rax
    call fill
    pop %rax
    mov buffer+8(%rip), %rax
    add after(%rip), %rax
    ret
#: test chosen() == 2
#: test pick() == 2
#: test absent() == 0
#: test shared() == 9
)"},
                        {"b.s", R"(
    .globl pick, fill
    .comm buffer, 16, 8
pick: mov $2, %eax
    ret
fill: movq $9, buffer+8(%rip)
    ret
)"}}),
            "");
}

TEST(AssemblyLinking, RunsOnThroughAColdPart) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
    .text
    .globl f
    .type f, @function
f:  push %rbx
    test %rdi, %rdi
    js .L5
.L2: mov %rdi, %rax
    pop %rbx
    ret
    .section .text.unlikely
    .type f.cold, @function
f.cold:
.L5: neg %rdi
    jmp .L2
#: test f(-4) == 4
)"}}),
            "");
}

TEST(AssemblyLinking, SaysWhereANameIsUnknownAndWhatWasMeant) {
  EXPECT_EQ(errorsOf({{"a.s", "f: nop\ncall prinft\ncall prinft\nret\n"}}),
            "2: neither the program nor the library has 'prinft'; did you mean 'printf'?\n");
  EXPECT_THAT(errorsOf({{"a.s", "f: jmp dnoe\ndone: ret\n"}}), HasSubstr("did you mean 'done'?"));
  EXPECT_THAT(errorsOf({{"a.s", "f: jmp _puts\n"}}), HasSubstr("macOS"));
  EXPECT_THAT(errorsOf({{"a.s", "f: jmp write\n"}}), HasSubstr("with 'syscall'"));
  EXPECT_THAT(errorsOf({{"a.s", "f: jmp g\n"}, {"b.s", ".globl h\nh: call g\ng: ret\n"}}),
              HasSubstr("b.s has one, which it would have to make global"));
  EXPECT_THAT(errorsOf({{"a.sir", "func f() {\n  call g()\n}\n"}, {"b.s", ".globl h\nh: call g\ng: ret\n"}}),
              HasSubstr("'g' is local to another file"));
  EXPECT_THAT(errorsOf({{"a.s", ".globl f\nf: ret\n"}, {"b.s", ".globl f\nf: ret\n"}}),
              HasSubstr("is also defined on"));
  EXPECT_THAT(errorsOf({{"a.s", "f: call runtime.allocate\n"}}), HasSubstr("neither the program nor the library"));
}

TEST(AssemblyLinking, RefusesWhatCannotBeLoaded) {
  EXPECT_EQ(errorsOf({{"a.s", "f: ret\n.data\nx: .short x\n"}}), "3: the address of 'x' does not fit in 2 bytes\n");
  EXPECT_THAT(errorsOf({{"a.s", "f: ret\n.section .init_array,\"aw\"\n.quad f\n"}}), HasSubstr("nothing would run"));
  EXPECT_THAT(errorsOf({{"a.s", ".text\nf: ret\n.zero 2000000\n"}}),
              HasSubstr("3: this takes the file past the limit"));
}

TEST(AssemblyLinking, RefusesManagedWorkBeneathAssembly) {
  const std::string allocating = "func make() -> i32 {\n  a = new i32[4]\n  ret 4\n}\n";
  EXPECT_THAT(errorsOf({{"a.s", "f: nop\njmp make\n"}, {"b.sir", allocating}}),
              HasSubstr("2: this can lead to 'make', which allocates"));
  const std::string passing = allocating + "extern func f(p: ptr)\nfunc g() {\n  call f((addr make))\n}\n";
  EXPECT_THAT(errorsOf({{"a.s", "f: jmp *%rdi\n"}, {"b.sir", passing}}), HasSubstr("this can lead to 'make'"));
  EXPECT_EQ(errorsOf({{"a.s", "f: ret\n"}, {"b.sir", passing}}), "");
}

TEST(AssemblyLinking, LetsTheInterpreterCallAssemblyAfterDeoptimising) {
  EXPECT_EQ(
      failuresOf(
          {{"a.sir", "func f(n: i64) -> i64 {\n  deopt\n  ret (call next(n))\n}\ntest f(1) == 2 with deopts == 1\n"},
           {"b.s", "next: lea 1(%rdi), %rax\nret\n"}}),
      "");
}

}  // namespace
}  // namespace spillway::assembled
