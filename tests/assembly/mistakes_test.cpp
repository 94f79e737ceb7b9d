#include <algorithm>

#include <gmock/gmock.h>

#include "tests/assembly/images.h"

namespace spillway::assembly::test {
namespace {

using testing::HasSubstr;

struct Slip {
  std::string text;
  std::string_view message;  // a part of the only one
};

void expectOneMessageEach(Dialect dialect, const std::string& start, std::initializer_list<Slip> slips) {
  for (const Slip& slip : slips) {
    const std::string messages = assembled(start + slip.text, dialect).messages;
    EXPECT_THAT(messages, HasSubstr(slip.message)) << slip.text;
    EXPECT_EQ(std::count(messages.begin(), messages.end(), '\n'), 1) << slip.text << "\n" << messages;
  }
}

TEST(AssemblerMistakes, InAttsInstructions) {
  expectOneMessageEach(
      Dialect::Gas, "",
      {
          {"movl (%rax), (%rbx)", "1:6: error: both operands are in memory"},
          {"mov $1, (%rax)", "1:1: error: the size is ambiguous: write movl or movq"},
          {"fld (%rax)", "write flds, fldl or fldt"},
          {"stos", "write stosb, stosw, stosl or stosq"},
          {"mvol %eax, %ebx", "no instruction is called 'mvol'; did you mean 'movl'?"},
          {"movq %rxa, %rbx", "1:6: error: no register is called '%rxa'; did you mean '%rax'?"},
          {"movb %r8l, %al", "did you mean '%r8b'?"},
          {"movq %rax, rbx", "1:12: error: a register needs a '%' in AT&T's syntax; write %rbx"},
          {"movq 8(rbp), %rax", "write %rbp"},
          {"movq $rax, %rbx", "a register has a '%', not a '$'"},
          {"movl 5, %eax", "warning: this is the memory at address 5, and not that number; for the number, write $5"},
          {"movl 5, (%rax)", "write $5"},
          {"int 0x80\nnop %eax", "a number needs a '$' in AT&T's syntax; write $0x80"},
          {"movl $8(%rbp), %eax", "a displacement has no '$'"},
          {"movl (%rax,%rbx,3), %eax", "1:17: error: the scale must be 1, 2, 4 or 8, not 3"},
          {"movl (%rax,%rsp), %eax", "%rsp cannot be an index"},
          {"movl (%rax,%ebx), %eax", "differ in size, so they cannot be in one address; write %rbx"},
          {"movl x(%rip,%rax,4), %eax", "relative to rip can have no other register"},
          {"incl %eax\nincl %eax\nmov rax, [rbp-8]", "square brackets are Intel's syntax"},
          {"movb $256, %al", "'$256' does not fit in 8 bits"},
          {"addq $0x80000000, %rax", "put it in a register first, with movabsq"},
          {"movb %ah, %sil", "%ah cannot be used in an instruction that needs a REX prefix"},
          {"movl %eax, $5", "a number cannot be the destination; in AT&T's syntax the source comes first"},
          {"cmpl %eax, $5", "cmpl takes a number only as its first operand"},
          {"movl %rax, %rbx", "movl is for 32 bits, but %rbx has 64; write movq or %ebx"},
          {"mov %eax, %rbx", "the operands differ in size: '%eax' has 32 bits, and '%rbx' has 64"},
          {"pushl %eax", "64-bit code cannot push 32 bits; write pushq %rax"},
          {"shl %ebx, %eax", "the count of a shift must be a number or %cl"},
          {"movzlq %eax, %rax", "a plain movl to %eax clears the upper half"},
          {"div $2", "div cannot take a number here"},
          {"idiv %rax, %rbx", "idiv takes 1 operand, not 2"},
          {"imul %rax, (%rbx)", "the destination of imul must be a register"},
          {"sete %eax", "it sets one byte, such as %al"},
          {"lock mov %eax, (%rax)", "lock is only for"},
          {"pusha", "pusha does not exist in 64-bit code"},
          {"vaddps %xmm0, %ymm1, %zmm2", "no form of vaddps takes %xmm0, %ymm1 and %zmm2"},
          {"jmp %rax", "warning: an indirect jump or call has a '*'"},
          {"call *%rax\njmp \xff(%rax)", "write *\xef\xbf\xbd(%rax)"},
          {"jmp 5", "needs a label"},
          {"mov %eax, %ebx ; copy it", "';' starts another statement, and a comment starts with '#'"},
          {R"(cmpb $'\0', %al)", "warning: to GNU's assembler this is the digit 0"},
          {"mov $–1, %eax", "write a plain minus"},
      });
}

TEST(AssemblerMistakes, AreNotTakenForIntelsSyntaxWhereEveryPercentIsMissing) {
  EXPECT_THAT(assembled("movq rdi, rax\nret", Dialect::Gas).messages, HasSubstr("write %rdi"));
  EXPECT_EQ(assembled("movl si, %eax\n.data\nsi: .long 1", Dialect::Gas).messages, "");
}

TEST(AssemblerMistakes, InIntelsInstructions) {
  expectOneMessageEach(Dialect::Gas, ".intel_syntax noprefix\n",
                       {
                           {"mov [rax], 1", "write dword ptr or qword ptr before the address"},
                           {"mov dword [rax], 1", "'ptr' is missing"},
                           {"mov 5, eax", "in this syntax the destination comes first"},
                           {"mov rxa, 1", "no register or label is called 'rxa'; did you mean 'rax'?"},
                           {"movl eax, 1", "'movl' is a name of AT&T's syntax"},
                           {"mov eax, $5", "only in AT&T's syntax does a number have a '$'"},
                           {"mov eax, DWORD PTR f()::n[rip]", "this has a name of C++ that no label defines"},
                           {"mov eax, [rax-rbx]", "cannot subtract a register"},
                           {"mov eax, [rax*2+rbx*2]", "only one register of an address can be scaled"},
                           {"mov edx, size\nsize = 5", "warning: this is the memory at address 5"},
                       });
}

TEST(AssemblerMistakes, InGnusDirectivesAndNames) {
  expectOneMessageEach(Dialect::Gas, "",
                       {
                           {"jmp 1f", "no label '1:' comes after this"},
                           {"jmp .L2\n.L3:", "no label is called '.L2'; did you mean '.L3'?"},
                           {"a:\r\nb:\r\nb:", "3:1: error: 'b' is already defined, on line 2"},
                           {"loop a\n.zero 200\na:", "this is 200 bytes away"},
                           {".glob main", "did you mean '.globl'?"},
                           {".globl mian\nmain:", "warning: no label is called 'mian'; did you mean 'main'?"},
                           {".string \"abc", "this string does not end on its line"},
                           {".long 1.5", "a float needs .float or .double"},
                           {".long 09", "a leading 0 makes it octal"},
                           {".byte 300", "warning: 300 does not fit in 1 byte"},
                           {".equ N, 1/0\n.long N, 8/N", "this divides by zero"},
                           {".zero N", "no constant or label is called 'N'"},
                           {".bss\n.long 1", "'.bss' can hold only zeros"},
                           {".data\nnop\nnop", "warning: this instruction is in '.data', where it cannot run"},
                           {"a = a + 1", "'a' is defined in terms of itself"},
                           {"x: .zero 1-(y-x)\ny:", "never settles"},
                           {".rept 3\nbad\n.endr", "no instruction is called 'bad'"},
                           {".rept 2", "this repeat has no end"},
                           {".macro m a\nmov \\a, %eax\n.endm\nm 1", ".macro is not supported"},
                           {".if 1\nnop\n.else\n.endif", ".if is not supported"},
                           {".include \"x\"", ".include is not supported"},
                           {".incbin \"x\"", ".incbin is not supported"},
                           {"mov %fs:x@tpoff, %eax", "thread-local variables are not supported"},
                           {"#define N 5", "warning: #define is only a comment here"},
                       });
}

TEST(AssemblerMistakes, IncludeWhatTheCPreprocessorWouldObeyInACapitalS) {
  EXPECT_THAT(assembled("# include <x.h>", Dialect::Gas, "a.S").messages,
              HasSubstr("error: #include needs the C preprocessor"));
  EXPECT_EQ(assembled("# include the carry\n# If so, go on", Dialect::Gas, "a.s").messages, "");
}

TEST(AssemblerMistakes, InNasm) {
  expectOneMessageEach(Dialect::Nasm, "",
                       {
                           {"mov [rax], 1", "write dword or qword before the address"},
                           {"mov dword ptr [rax], 1", "NASM has no 'ptr'"},
                           {"x: inc x", "for what is stored there, write [x]"},
                           {"mov eax, [rip+x]", "write [rel label]"},
                           {"mov eax, 1 # one", "NASM's comments start with ';'"},
                           {"mvo eax, 1", "did you mean 'mov'?"},
                           {"count dbb 1", "no instruction is called 'dbb'"},
                           {"rte", "warning: 'rte' is taken for a label; did you mean 'ret'?"},
                           {".text", "write section .text"},
                           {"a:\n.l:\nb: jmp .l", "belongs to the last label without one"},
                           {"%macro m 1\nmov eax, %1\n%endmacro\nm 1", "'%macro' is not supported"},
                           {"%define f(x) x\nmov eax, f(1)", "a %define with parameters is not supported"},
                           {"%include \"io.inc\"", "'%include' is not supported"},
                           {"incbin \"x\"", "incbin is not supported"},
                           {"bits 32", "only 64-bit code is supported"},
                       });
}

TEST(AssemblerLimits, StopWhatWouldExplode) {
  expectOneMessageEach(Dialect::Gas, "",
                       {
                           {".zero 1<<40", "limit of 256 MiB"},
                           {".fill 1<<61, 8, 1", "limit of 256 MiB"},
                           {".rept 1<<62\nnop\n.endr", "limit of 8 MiB of text"},
                           {".rept 1000\n.rept 1000000\n.rept 1000\n.endr\n.endr\n.endr", "limit of 8 MiB of text"},
                           {".long " + std::string(1000, '('), "nested more than 100 deep"},
                           {".p2align 40", "at most 4096 bytes"},
                       });
  expectOneMessageEach(Dialect::Nasm, "",
                       {
                           {"times 1000000000 nop", "limit of 8 MiB of text"},
                           {"times 1000000000 db 0", "limit of 256 MiB"},
                           {"resq 1<<61", "limit of 256 MiB"},
                           {"%rep 1<<40\n%endrep", "limit of 8 MiB of text"},
                           {"%define a " + std::string(5000, 'x') +
                                "\n%define b a a a a a a a a a a a a\n%define c b b b b b b b b b b b b\n"
                                "db c c c c c c c c c c c c c",
                            "limit of 8 MiB of text"},
                       });
}

}  // namespace
}  // namespace spillway::assembly::test
