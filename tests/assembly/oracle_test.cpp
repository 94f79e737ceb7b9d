#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/assembly/images.h"
#include "tests/assembly/random_source.h"
#include "tests/support/compile.h"
#include "tests/support/seeds.h"

namespace spillway::assembly::test {
namespace {

class OwnAssembler : public testing::TestWithParam<Syntax> {
 protected:
  void SetUp() override {
    if (!hasOwnAssembler(dialect())) GTEST_SKIP() << "there is no as, nasm or ld for x86-64";
  }

  static Dialect dialect() { return GetParam() == Syntax::Nasm ? Dialect::Nasm : Dialect::Gas; }
  static std::string differenceIn(const std::string& text) { return firstDifference(text, text, dialect()); }
};

TEST_P(OwnAssembler, MakesTheSameBytesOfRandomInstructions) {
  testing_support::forSeeds(1, 2,
                            [](uint64_t seed) { EXPECT_EQ(differenceIn(randomSource(seed, GetParam(), 1500)), ""); });
}

TEST_P(OwnAssembler, WouldNoticeAWrongRegisterOrALongerForm) {
  const std::string start = randomSource(1, GetParam(), 20);
  const bool isAtt = GetParam() == Syntax::Att;
  const std::string right = isAtt ? "add %ecx, %eax\n" : "add eax, ecx\n";
  const std::string wrong = isAtt ? "add %edx, %eax\n" : "add eax, edx\n";
  EXPECT_THAT(firstDifference(start + wrong, start + right, dialect()), testing::StartsWith("add "));
  // Only their assembler is asked for the long form, which does the same.
  const std::string longJump = dialect() == Dialect::Nasm ? "jmp near next\nnext:" : "{disp32} jmp next\nnext:";
  EXPECT_THAT(firstDifference(start + "jmp next\nnext:", start + longJump + "\n", dialect()),
              testing::StartsWith("jmp next"));
}

constexpr std::string_view kAttCorners = R"(
  movzb %al,%eax; movsb %al,%ax; movsl (%rax),%rax; movsl; movslq %eax,%rax; movzbl %ah,%eax; cltq; cqto
  movq $0xffffffff,%rax; movabs $1,%rax; movabs 0x1234,%eax; mov %fs:40,%rax; mov %ds:(%rax),%eax; movl %eax,%ds
  xchg %eax,%eax; xchg %rax,%rax; xchg %ax,%ax; xchg %bp,%ax; lea 0x80000000(%rax),%eax; lea (4*8)(%rsp),%rax
  rep ret; rep bsf %eax,%ebx; rep stos %rax,%es:(%rdi); rep;movsq (%rsi),%es:(%rdi); lock addw $1,%fs:(%eax)
  shl %eax; shld %rax,%rbx; imul $5,%eax; div %ecx,%eax; pushw $1; pushw %fs; pushf; int $3; enter $16,$0
  movd %xmm0,%rax; movq %xmm0,(%rax); vmovaps %xmm9,%xmm0; cvtsi2sd (%rax),%xmm0; crc32b (%rax),%eax
  pblendvb %xmm0,%xmm1,%xmm2; pclmulhqlqdq %xmm0,%xmm1; pmovmskb %xmm0,%rax; pshufd $-1,%xmm0,%xmm0
  fsubp; fdivrp %st(1); fsub %st,%st(1); fsub %st(1); fxch; fucomip %st(1),%st; fstsw %ax; fildll (%rax); fldt (%rax)
  nopw %cs:0(%rax,%rax,1); notrack jmp *%rax; callq *8(%rax); ljmp *(%rax); lretq; in (%dx),%al; mov %rsp,%cr4
  vpcmpltd %zmm0,%zmm1,%k1{%k2}; vaddps 64(%rax){1to16},%zmm1,%zmm2{%k1}{z}; vaddpd {rz-sae},%zmm1,%zmm2,%zmm3
  vpgatherdd %ymm0,(%rax,%ymm1,4),%ymm2; vcvtpd2psy (%rax),%xmm0; vpdpbusd %xmm0,%xmm1,%xmm2; kmovw %eax,%k1
  fxsave64 (%rax); lock cmpxchg16b (%rax); prefetcht0 (%rax); jrcxz .; jmp .+129; jmp .+130; xbegin .
  mov $'a,%al; mov $';',%al; mov $'#',%al; mov $'\'',%al; mov $1+2<<3,%eax; mov $1|2+4,%eax; mov $1<2,%eax; mov $010,%eax
)";

constexpr std::string_view kIntelCorners = R"(.intel_syntax noprefix
  mov eax,[rbx+rsp]; mov eax,[rbx*2]; mov eax,[2*rbx+rax]; mov eax,8[rax][rbx*2]; mov eax,[(rax+1)*4]; mov eax,ds:5
  mov rax,QWORD PTR fs:40; call [QWORD PTR 8[rax]]; movsx rax,eax; movzb rax,al; movabs rax,5; mov eax,1 shl 4; jmp $
  rep stos qword ptr es:[rdi],rax; rep movsb; movsd; shl eax; lea rax,byte ptr [rax]; fsubp st(1),st; fdiv st(2),st
  fld tbyte ptr [rax]; vaddps zmm0,zmm1,dword bcst [rax]; vgatherdps ymm0,[ymm1+rax],ymm2
)";

constexpr std::string_view kNasmCorners = R"(
  mov eax, [rbx*2]
  mov eax, [rbx*9+4]
  mov eax, [nosplit rbx*2]
  mov eax, [rbx*1+rax]
  mov eax, [dword rax+4]
  mov eax, [ds:rax]
  mov rax, 5
  mov rax, dword 5
  mov rax, strict qword 5
  mov rax, 'abcdefgh'
  mov rax, __float64__(-1.5)
  mov [rax], word 5
  add eax, strict dword 5
  push strict qword 5
  mov eax, 0b1010_1010 + 17q + $0f + 0bh + 010
  mov eax, (1 + 2 << 3) + -7 // 2 + (1 < 2)
  jz near $
  jmp far [rax]
  int 3
  rep stosw
  xchg rax, rax
  fsub to st1
  fsubp st1
  vaddps ymm0, ymm1
  vaddps zmm0{k1}{z}, zmm1, [rax]{1to16}
)";

TEST_P(OwnAssembler, MakesTheSameBytesOfItsCorners) {
  const Syntax syntax = GetParam();
  EXPECT_EQ(differenceIn(std::string(syntax == Syntax::Att     ? kAttCorners
                                     : syntax == Syntax::Intel ? kIntelCorners
                                                               : kNasmCorners)),
            "");
  if (syntax == Syntax::Intel) return;
  EXPECT_EQ(differenceIn(testing_support::readProjectFile(syntax == Syntax::Att ? "tests/fuzz/assembly/every.s"
                                                                                : "tests/fuzz/assembly/every.asm")),
            "");
}

// Each jump is pushed out of reach by the next, which takes more sweeps than the assembler makes.
TEST_P(OwnAssembler, MakesTheSameBytesOfAChainOfJumps) {
  const auto nops = [](int count) {
    return dialect() == Dialect::Nasm ? fmt::format("times {} nop\n", count) : fmt::format(".fill {},1,0x90\n", count);
  };
  std::string text = "close: jmp close\n";
  for (int link = 0; link < 100; ++link) text += fmt::format("jmp L{}\n{}L{}: nop\n", link + 1, nops(62), link);
  EXPECT_EQ(differenceIn(text + nops(99) + "L100:\n"), "");
}

INSTANTIATE_TEST_SUITE_P(Assembler, OwnAssembler, testing::Values(Syntax::Att, Syntax::Intel, Syntax::Nasm),
                         [](const testing::TestParamInfo<Syntax>& each) {
                           return each.param == Syntax::Att ? "Att" : each.param == Syntax::Intel ? "Intel" : "Nasm";
                         });

}  // namespace
}  // namespace spillway::assembly::test
