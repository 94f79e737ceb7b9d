#include "core/decode/listing.h"

#include <gtest/gtest.h>

#include "tests/decode/hex.h"

namespace spillway::decode {
namespace {

struct Example {
  const char* hex;
  const char* intel;
  const char* att;
};

void expectTexts(std::initializer_list<Example> examples) {
  for (const Example& example : examples) {
    const std::vector<uint8_t> bytes = fromHex(example.hex);
    const Instruction intel = instructionAt(bytes, 0, Syntax::Intel).value();
    EXPECT_EQ(intel.text, example.intel);
    EXPECT_EQ(intel.length, bytes.size()) << example.intel;
    EXPECT_EQ(instructionAt(bytes, 0, Syntax::Att).value().text, example.att);
  }
}

TEST(Listing, StatesASizeOnlyWhereNothingElseGivesIt) {
  expectTexts({
      {"48 89 44 24 10", "mov [rsp+0x10], rax", "mov %rax, 0x10(%rsp)"},
      {"c7 44 24 08 05 00 00 00", "mov dword ptr [rsp+0x8], 0x5", "movl $0x5, 0x8(%rsp)"},
      {"f2 0f 10 05 18 00 00 00", "movsd xmm0, [rip+0x18]", "movsd 0x18(%rip), %xmm0"},
      {"f2 48 0f 2a 00", "cvtsi2sd xmm0, qword ptr [rax]", "cvtsi2sdq (%rax), %xmm0"},
      {"f2 0f 2c 00", "cvttsd2si eax, [rax]", "cvttsd2si (%rax), %eax"},
      {"0f b6 04 0f", "movzx eax, byte ptr [rdi+rcx]", "movzbl (%rdi,%rcx), %eax"},
      {"d2 20", "shl byte ptr [rax], cl", "shlb %cl, (%rax)"},
      {"48 f7 7d f8", "idiv qword ptr [rbp-0x8]", "idivq -0x8(%rbp)"},
      {"8d 04 bf", "lea eax, [rdi+rdi*4]", "lea (%rdi,%rdi,4), %eax"},
      {"0f 94 00", "setz byte ptr [rax]", "setz (%rax)"},
  });
}

TEST(Listing, ShowsAmountsSignedAndPatternsUnsigned) {
  expectTexts({
      {"48 83 ec 18", "sub rsp, 0x18", "sub $0x18, %rsp"},
      {"48 83 e4 f0", "and rsp, -0x10", "and $-0x10, %rsp"},
      {"b8 ff ff ff ff", "mov eax, -0x1", "mov $-0x1, %eax"},
      {"48 05 00 00 00 80", "add rax, -0x80000000", "add $-0x80000000, %rax"},
      {"3c e0", "cmp al, -0x20", "cmp $-0x20, %al"},
      {"a8 80", "test al, 0x80", "test $0x80, %al"},
      {"b8 cd cc cc cc", "mov eax, 0xcccccccd", "mov $0xcccccccd, %eax"},
      {"48 b8 00 00 00 00 00 00 00 80", "mov rax, 0x8000000000000000", "movabs $0x8000000000000000, %rax"},
  });
}

TEST(Listing, SpellsAttAsGnuDoes) {
  expectTexts({
      {"41 ff 57 08", "call [r15+0x8]", "call *0x8(%r15)"},
      {"ff e0", "jmp rax", "jmp *%rax"},
      {"48 63 c7", "movsxd rax, edi", "movslq %edi, %rax"},
      {"48 99", "cqo", "cqto"},
      {"f3 aa", "rep stosb", "rep stosb"},
      {"c5 f3 58 c2", "vaddsd xmm0, xmm1, xmm2", "vaddsd %xmm2, %xmm1, %xmm0"},
      {"0f 1f 44 00 00", "nop dword ptr [rax+rax]", "nopl (%rax,%rax)"},
      {"d9 00", "fld dword ptr [rax]", "flds (%rax)"},
      {"dd 00", "fld qword ptr [rax]", "fldl (%rax)"},
      {"de e9", "fsubp st1, st0", "fsubrp %st(0), %st(1)"},
      {"c5 f8 90 08", "kmovw k1, word ptr [rax]", "kmovw (%rax), %k1"},
      {"c4 e1 f9 91 08", "kmovd dword ptr [rax], k1", "kmovd %k1, (%rax)"},
      {"67 f3 a5", "addr32 rep movsd", "addr32 rep movsl"},
      {"c8 10 00 01", "enter 0x10, 0x1", "enter $0x10, $0x1"},
      {"c5 fd 5a 00", "vcvtpd2ps xmm0, ymmword ptr [rax]", "vcvtpd2psy (%rax), %xmm0"},
      {"62 f1 7c b9 58 c1", "vaddps zmm0 {k1} {z}, zmm0, zmm1 {rd-sae}",
       "vaddps {rd-sae}, %zmm1, %zmm0, %zmm0 {%k1} {z}"},
  });
}

TEST(Listing, GivesTargetsAsOffsets) {
  const std::vector<uint8_t> code = fromHex("90 75 17 e8 f0 ff ff ff 48 8d 05 10 00 00 00");
  const FieldName symbols[] = {{4, "fib"}};
  const Instruction jump = instructionAt(code, 1, Syntax::Intel, symbols).value();
  EXPECT_EQ(jump.text, "jnz 0x1a");
  EXPECT_EQ(jump.target, 0x1a);
  EXPECT_EQ(instructionAt(code, 3, Syntax::Att, symbols).value().text, "call fib");
  EXPECT_EQ(instructionAt(code, 3, Syntax::Intel).value().text, "call -0x8");
  const Instruction lea = instructionAt(code, 8, Syntax::Intel).value();
  EXPECT_EQ(lea.ripTarget, 15 + 0x10);
  EXPECT_EQ(lea.target, std::nullopt);
  const FieldName data[] = {{11, "primes+0x4"}};
  EXPECT_EQ(instructionAt(code, 8, Syntax::Intel, data).value().text, "lea rax, [rip+primes+0x4]");
  EXPECT_EQ(instructionAt(code, 8, Syntax::Att, data).value().text, "lea primes+0x4(%rip), %rax");
}

TEST(Listing, GivesNothingForWhatIsNoInstruction) {
  EXPECT_FALSE(instructionAt(fromHex("06"), 0, Syntax::Intel));
  EXPECT_FALSE(instructionAt(fromHex("c5 f8 41 c1"), 0, Syntax::Intel)) << "only the first Xeon Phi had it";
  EXPECT_FALSE(instructionAt(fromHex("48 83 ec"), 0, Syntax::Intel));
  EXPECT_FALSE(instructionAt(fromHex("90"), 2, Syntax::Intel));
}

}  // namespace
}  // namespace spillway::decode
