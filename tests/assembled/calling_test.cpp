#include <gmock/gmock.h>

#include "core/engines/call_text.h"
#include "tests/assembled/programs.h"

namespace spillway::assembled {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(AssemblyFunctions, AreTheLabelsThatCanOnlyBeCalled) {
  const std::string text = R"(
first:  jmp check
body:   dec %rdi
check:  test %rdi, %rdi
        jnz body
        ret
second: test %rdi, %rdi
        jz done
inner:  jmp second
done:   ret
text:   .ascii "data"
)";
  EXPECT_THAT(functionsOf(attempt({{"a.s", ".text" + text}})), ElementsAre("first", "second"));
  EXPECT_THAT(functionsOf(attempt({{"a.s", ".text" + text + "#: test inner(0)\n"}})),
              ElementsAre("first", "second", "inner"));
  EXPECT_THAT(functionsOf(attempt({{"a.s", ".text" + text}}, {.called = {"done"}})),
              ElementsAre("first", "second", "done"));
  EXPECT_THAT(functionsOf(attempt({{"a.s", "mov $1, %eax\nret\n"}})), ElementsAre(".text"));
}

TEST(AssemblyFunctions, AreFoundInCompilerExplorersText) {
  const Compiled compilation = attempt({{"a.s", R"(
.LC0:
        .string "%d\n"
square(int):
        imul    edi, edi
        mov     eax, edi
        ret
fail():
        push    rax
        call    abort
show(int):
        sub     rsp, 8
        call    square(int)
        mov     esi, eax
        mov     edi, OFFSET FLAT:.LC0
        xor     eax, eax
        add     rsp, 8
        jmp     printf
#: test show(7) prints "49\n"
)"}});
  EXPECT_THAT(functionsOf(compilation), ElementsAre("square", "fail", "show"));
  EXPECT_EQ(failuresOf(compilation), "");
}

TEST(AssemblyFunctions, CanBeSearchedForAJumpToALabel) {
  const std::string text = "f: jne .Lout\nja f2\n.Lout: nop\nf2: ret\n#: expect f ";
  EXPECT_EQ(failuresOf({{"a.s", text + "contains \"jne .Lout\"\n"}}), "");
  EXPECT_THAT(failuresOf({{"a.s", text + "contains \"jne f2\"\n"}}), HasSubstr("does not contain"));
}

TEST(AssemblyFunctions, MayHaveSeveralNames) {
  EXPECT_EQ(failuresOf({{"a.s", ".globl f, g\nf:\ng: mov $3, %eax\nret\n#: test f() == 3\n#: test g() == 3\n"}}), "");
}

TEST(AssemblyCalls, TakeWhateverTheyAreGivenWithoutTypes) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
eighth: mov 16(%rsp), %rax
    ret
at: movsbq (%rdi,%rsi), %rax
    ret
#: test eighth(1, 2, 3, 4, 5, 6, 7, -8) == -8
#: test at("abc", 1) == 98
#: test at(i8[1, -2], 1) == -2
#: test at(null, 0) traps bad_access
)"}}),
            "");
  EXPECT_EQ(
      failuresOf(
          {{"a.asm",
            ";: options abi=win64\nfifth: mov rax, [rsp+40]\nadd rax, rcx\nret\n;: test fifth(1, 2, 3, 4, 5) == 6\n"}}),
      "");
}

TEST(AssemblyCalls, FollowTheStatedTypes) {
  EXPECT_EQ(failuresOf({{"a.s", R"(
#: func least(a: i32, b: i32) -> i32
least: mov %esi, %eax
    cmp %esi, %edi
    cmovl %edi, %eax
    ret
#: func half(x: f32) -> f32
half: mov $0x3f000000, %eax
    movd %eax, %xmm1
    mulss %xmm1, %xmm0
    ret
#: func widen(c: i8) -> i32
widen: mov %edi, %eax
    ret
#: test least(-1, 2) == -1
#: test half(3.0) == 1.5
#: test widen(-3) == -3
)"}}),
            "");
}

TEST(AssemblyCalls, PointToTheMissingTypes) {
  EXPECT_THAT(failuresOf({{"a.s", "f: mov %edi, %eax\nret\n#: test f(-1) == -1\n"}}),
              HasSubstr("but it returned 4294967295, though eax is right; its types are i64 unless"));
  EXPECT_THAT(errorsOf({{"a.s", "f: ret\n#: test f(1.5)\n"}}), HasSubstr("#: func f(a: i32) -> i32"));
}

TEST(AssemblyCalls, HaveTheirTypesChecked) {
  EXPECT_EQ(errorsOf({{"a.s", "max: ret\n#: func mxa()\n"}}),
            "2: no label in this file is called 'mxa'; did you mean 'max'?\n");
  EXPECT_EQ(errorsOf({{"a.s", "#: func f()\nf:\n"}}), "1: no instruction follows the label 'f'\n");
  EXPECT_EQ(errorsOf({{"a.s", "#: func f()\n#: func f()\nf: ret\n"}}), "2: the types of 'f' are stated already\n");
  EXPECT_THAT(errorsOf({{"a.s", "f: ret\n#: func f(a)\n"}}), HasSubstr("2: expected ':' and the parameter's type"));
  EXPECT_THAT(errorsOf({{"a.s", "f: ret\n#: func f(a: int)\n"}}), HasSubstr("i32"));
  EXPECT_THAT(errorsOf({{"a.s", "f: ret\n#: func f(a: i32x16)\n"}}), HasSubstr("needs cpu=v4"));
}

void expectWholeRun(const NamedText& file, const std::string& behaviour) {
  const Compiled compilation = attempt({file});
  ASSERT_EQ(errorsOf(compilation), "");
  const std::vector<std::string> arguments = {"one", "two"};
  const Call call = *callOfProgram(*compilation, "name", arguments);
  EXPECT_EQ(testing_support::behaviourOf(Engine::Stepper, compilation, call), behaviour);
  if (testing_support::runToEnd(Engine::Native, compilation, call).status == Status::Skipped) return;
  EXPECT_EQ(testing_support::behaviourOf(Engine::Native, compilation, call), behaviour);
}

TEST(AssemblyPrograms, GiveMainItsArguments) {
  const std::string main = "main: push %rdi\nmov -8(%rsi,%rdi,8), %rdi\nadd (%rdx), %rdi\ncall puts\npop %rax\nret\n";
  expectWholeRun({"a.s", main}, "returned 3\ntwo\n");
  EXPECT_EQ(failuresOf({{"a.s", main + "#: test main() == 1 prints \"program\\n\"\n"}}), "");
}

TEST(AssemblyPrograms, StartAsLinuxStartsThem) {
  expectWholeRun({"a.asm", R"(
global _start, main
main: ret
_start:
    mov rbx, [rsp]
    add rbx, [rsp+8+8*rbx]  ; the null after argv
    add rbx, [rsp+16+8*rbx] ; and that of the environment
    mov eax, esp
    and eax, 15
    add ebx, eax
    mov rdi, [rsp+16]
    call puts
    mov edi, ebx
    mov eax, 60
    syscall
)"},
                 "exited with 3\none\n");
}

TEST(AssemblyPrograms, AreToldWhenTheyEndWrongly) {
  expectWholeRun({"a.s", "main: nop\nxor %eax, %eax\n"},
                 "trapped bad_instruction on line 2: it ran past the end of 'main'; is a ret missing?\n");
  EXPECT_THAT(failuresOf({{"a.s", "_start: ret\n#: test _start()\n"}}), HasSubstr("must end with exit"));
}

TEST(AssemblyPrograms, AreSkippedByTheInterpreter) {
  const Compiled compilation = attempt({{"a.sir", "func f() {\n}\n"}, {"b.s", "g: ret\n"}});
  EXPECT_EQ(testing_support::behaviourOf(Engine::Interpreter, compilation, {}),
            "was skipped: the interpreter cannot run a program with assembly\n");
}

}  // namespace
}  // namespace spillway::assembled
