#include <string>
#include <vector>

#include "tests/convention/marked.h"

namespace spillway::convention {
namespace {

/// These instructions, after a call that leaves something in every scratch register, and with 64 bytes of frame.
std::string afterCall(const std::string& instructions) {
  return "f: sub rsp, 72; mov rcx, rsp; mov edx, 5; mov esi, 1; xor edi, edi\ncall free\n" + instructions +
         "\n1: add rsp, 72; xor eax, eax; ret\n.data\nnumber: .string \"%d\"\nletter: .string \"%c\"\n"
         "real: .string \"%f\"\n.text";
}

void expectEachDecides(const std::vector<std::string>& cases) {
  for (const std::string& instructions : cases) expectMarked(afterCall(instructions + " #! caller_saved"));
}

void expectNoneDecides(const std::vector<std::string>& cases) {
  for (const std::string& instructions : cases) expectNone(afterCall(instructions));
}

TEST(CallerSaved, IsEachScratchRegisterButTheResults) {
  for (const std::string reg : {"rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11"}) {
    EXPECT_THAT(expectMarked(afterCall("cmp " + reg + ", 77\nje 1f #! caller_saved")),
                testing::HasSubstr("what 'call free' on line 2 left in " + reg + " decides a branch"));
  }
  expectEachDecides({"jc 1f", "ucomisd xmm0, xmm7; jp 1f", "vptest ymm9, ymm9; jz 1f",
                     "call rand; ucomisd xmm0, xmm0; jp 1f", "pxor xmm0, xmm0; call sin; test al, al; jz 1f"});
  expectNoneDecides({"test rbx, r12; jz 1f", "call rand; test rax, rax; jz 1f",
                     "pxor xmm0, xmm0; call sin; ucomisd xmm0, xmm0; jp 1f"});
}

TEST(CallerSaved, FollowsWin64) {
  const std::string call = "f: sub rsp, 40; xor ecx, ecx; call free\n";
  const std::string end = "\n1: add rsp, 40; xor eax, eax; ret" + kWin64;
  expectNone(call + "test rsi, rdi; jz 1f; ptest xmm6, xmm15; jz 1f" + end);
  expectMarked(call + "ptest xmm5, xmm5; jz 1f #! caller_saved" + end);
  expectMarked(call + "vextracti128 xmm0, ymm6, 1; ptest xmm0, xmm0; jz 1f #! caller_saved" + end);
}

TEST(CallerSaved, DecidesBranchesAddressesAndCounts) {
  expectEachDecides({"mov rax, [rcx]", "mov byte ptr [rsp+rdx], 1", "jrcxz 1f", "lea r8, [rip+1f]; add r8, rdi; jmp r8",
                     "mov rdi, rsp; mov ecx, edx; xor eax, eax; rep stosb"});
  expectNoneDecides({"lea rax, [rcx+rdx]", "nop dword ptr [rax+rax]", "prefetcht0 [rcx]"});
}

TEST(CallerSaved, IsFollowedThroughRegistersFlagsAndMemory) {
  expectEachDecides(
      {"mov r8, rdx; imul r8, r8; add r8, 3; cmp r8, 100; jl 1f", "push rdx; pop rax; test eax, eax; js 1f",
       "cmp edx, 9; sete al; test al, al; jz 1f",
       "xor eax, eax; mov r8d, 1; cmp edx, 9; cmovl eax, r8d; test eax, eax; jz 1f", "mov eax, 0; adc eax, 0; jz 1f",
       "cvtsi2sd xmm0, edx; cvttsd2si eax, xmm0; dec eax; jz 1f",
       "mov eax, 100; mov ecx, edx; cdq; idiv ecx; cmp eax, 3; jb 1f",
       "mov [rsp], rdx; lea rdi, [rsp+8]; mov rsi, rsp; mov edx, 8; call memcpy; cmp byte ptr [rsp+9], 0; je 1f",
       "mov [rsp], rdx; lea rdi, [rsp+8]; mov rsi, rsp; mov ecx, 8; rep movsb; cmp byte ptr [rsp+9], 0; je 1f",
       "mov rdi, rsp; mov ecx, 8; rep stosb; cmp byte ptr [rsp+7], 0; je 1f"});
  expectNoneDecides(
      {"push rdx; mov qword ptr [rsp], 1; pop rax; test eax, eax; js 1f",
       "mov [rsp], rdx; mov rdi, rsp; xor esi, esi; mov edx, 8; call memset; cmp byte ptr [rsp], 0; je 1f"});
}

TEST(CallerSaved, IsTrackedByBit) {
  expectNoneDecides({"mov dl, 1; test dl, dl; jz 1f", "mov dh, 1; test edx, 0xff00; jz 1f",
                     "cmp ebx, 1; sete dl; and edx, 1; jz 1f", "shl edx, 8; test dl, dl; jz 1f",
                     "or edx, 4; test edx, edx; jz 1f", "and edx, -2; shr edx, 1; jc 1f",
                     "mov dl, 3; lea eax, [rdx+rdx*2]; cmp al, 9; je 1f",
                     "mov cl, 2; mov eax, 1; shlx eax, eax, ecx; cmp eax, 4; je 1f",
                     "mov eax, 1; test eax, eax; cmovz eax, edx; cmp eax, 1; je 1f"});
  expectEachDecides({"mov dl, 1; cmp edx, 1; je 1f", "shl edx, 7; test dl, dl; jz 1f", "and edx, 16; jz 1f",
                     "mov ax, 1; test eax, eax; js 1f", "mov eax, 77; cmp edx, eax; je 1f", "add edx, 1000; jz 1f"});
}

TEST(CallerSaved, IsNotReadByWhatIgnoresIt) {
  for (const std::string idiom : {"xor edx, edx", "sub rdx, rdx", "or edx, -1", "and edx, 0", "stc; sbb edx, edx",
                                  "andn edx, ecx, ecx", "mov eax, 8; bsf edx, eax", "mov eax, 1; cdq"})
    expectNone(afterCall(idiom + "; cmp edx, 3; jl 1f"));
  for (const std::string idiom :
       {"pxor xmm1, xmm1", "pcmpeqd xmm1, xmm1", "vxorps xmm1, xmm2, xmm2", "cvtsi2sd xmm1, ebx",
        "vcvtsi2sd xmm1, xmm9, ebx", "movq xmm2, rbx; sqrtsd xmm1, xmm2",
        "movq xmm2, rbx; punpcklqdq xmm2, xmm3; paddq xmm2, xmm2; movsd xmm1, xmm2",
        "movq xmm2, rbx; movlhps xmm3, xmm2; movhlps xmm1, xmm3", "vzeroupper; vextracti128 xmm1, ymm2, 1", "vzeroall"})
    expectNone(afterCall(idiom + "; movq rdx, xmm1; cmp rdx, 3; jl 1f"));
  expectEachDecides(
      {"sbb edx, edx; test edx, edx; jz 1f", "cvtsi2sd xmm1, ebx; pextrq rdx, xmm1, 1; test edx, edx; jz 1f"});
}

TEST(CallerSaved, CountsTheArgumentsThatTheLibraryUses) {
  const std::string printf = "lea rdi, [rip+number]; xor eax, eax; call printf";
  expectEachDecides({printf, "mov sil, 1; " + printf, "call putchar", "mov edi, esi; call exit",
                     "lea rdi, [rip+real]; mov eax, 1; call printf",
                     "lea rdi, [rip+real]; pxor xmm0, xmm0; call printf", "mov [rsp], edx; mov rdi, rsp; call puts"});
  expectNoneDecides({"mov esi, 1; " + printf, "mov dil, 65; call putchar",
                     "lea rdi, [rip+letter]; mov sil, 65; call printf",
                     "mov [rsp], rdx; mov word ptr [rsp], 65; mov rdi, rsp; call puts"});
  EXPECT_THAT(expectMarked(afterCall(printf + " #! caller_saved")),
              testing::HasSubstr("left in rsi decides what printf does"));
}

TEST(CallerSaved, DecidesASystemCall) {
  const std::string write = "mov eax, 1; mov edi, 1; mov rsi, rsp; ";
  expectEachDecides({write + "syscall", write + "mov [rsp], dl; mov edx, 1; syscall", "mov eax, 60; syscall"});
  expectNoneDecides({write + "mov edx, 1; syscall; cmp eax, 1; je 1f"});
}

TEST(CallerSaved, DecidesAResultOfItsType) {
  const std::string call = "f: push rbx; xor edi, edi; call free; pop rbx; ";
  expectMarked(call + "mov eax, ecx\nret #! caller_saved");
  expectMarked(call + "mov al, 1\nret #! caller_saved\n#: func f() -> i32");
  expectMarked(call + "xor eax, eax\nret #! caller_saved\n#: func f() -> f64");
  expectNone(call + "mov al, 1; ret\n#: func f() -> i8");
  expectNone(call + "ret\n#: func f()");
}

TEST(CallerSaved, IsLeftByAnotherFileAndNotByThisOne) {
  const std::string caller = "f: push rbx; mov ecx, 3; mov edx, 4; call g; pop rbx\n";
  expectNone(caller + "mov eax, ecx; ret\ng: ret");
  expectMarked(caller + "mov eax, ecx; ret #! caller_saved", ".globl g; g: ret");
  expectMarked(caller + "mov eax, ecx; ret #! caller_saved\ng: mov edi, 1; jmp abs");
  expectMarked(caller + "mov eax, edx; ret #! caller_saved", "func g() -> i64 {\nret 1\n}\n");
  expectMarked(caller + "mov eax, edx; ret #! caller_saved", ".globl g; g: ret\n#: func g() -> i64");
  // It may be the second half of a struct.
  expectNone(caller + "mov eax, edx; ret", ".globl g; g: ret");
}

TEST(CallerSaved, IsFollowedIntoCompiledCode) {
  const std::string callee = "func g(used: i64, unused: i64) {\nprint used ;! caller_saved\n}\n";
  expectMarked(afterCall("call g"), callee);
  expectNone(afterCall("mov edi, 1; call g"), "func g(used: i64, unused: i64) {\nprint used\n}\n");
}

TEST(Convention, HoldsAComparisonToItsPart) {
  const std::string sort =
      "mov qword ptr [rsp], 0x030102; mov rdi, rsp; mov esi, 3; mov edx, 1; lea rcx, [rip+2f]; "
      "call qsort; ";
  const std::string compare = "jmp 1f\n2: movzx eax, byte ptr [rdi]; movzx ecx, byte ptr [rsi]; sub eax, ecx";
  expectNone(afterCall(sort + compare + "; ret"));
  expectNone(afterCall(sort + "jmp 1f\n2: mov edx, 1; jmp memcmp"));
  expectMarked(afterCall(sort + compare + "; inc rbx\nret #! callee_saved"));
  expectMarked(afterCall(sort + "jmp 1f\n2: mov eax, r8d\nret #! caller_saved"));
  expectMarked(afterCall(sort + "test eax, eax; jz 1f #! caller_saved\n" + compare + "; ret"));
}

}  // namespace
}  // namespace spillway::convention
