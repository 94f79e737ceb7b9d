#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace spillway::amd64 {

// The lists from which both the enumerators and their names come.
// clang-format off
#define SPILLWAY_GENERAL_MNEMONICS(X)                                                                                 \
  X(Add) X(Sub) X(And) X(Or) X(Xor) X(Cmp) X(Test) X(Neg) X(Not) X(Imul) X(Div) X(Idiv) X(Cdq) X(Cqo) X(Mul) X(Rorx)  \
  X(Nop) X(Shl) X(Shr) X(Sar) X(Rol) X(Ror) X(Shlx) X(Shrx) X(Sarx) X(Andn) X(Bsf) X(Bsr) X(Lzcnt) X(Tzcnt)           \
  X(Popcnt) X(Mov) X(Movzx) X(Movsx) X(Movsxd) X(Lea) X(Xchg) X(Push) X(Pop) X(Leave) X(Stosb) X(Movsb) X(Jmp)        \
  X(Jcc) X(Setcc) X(Cmovcc) X(Call) X(Ret) X(Bswap)

#define SPILLWAY_SSE_AND_AVX_MNEMONICS(X)                                                                             \
  X(Movss, Vmovss) X(Movsd, Vmovsd) X(Addss, Vaddss) X(Addsd, Vaddsd) X(Subss, Vsubss) X(Subsd, Vsubsd)               \
  X(Mulss, Vmulss) X(Mulsd, Vmulsd) X(Divss, Vdivss) X(Divsd, Vdivsd) X(Minss, Vminss) X(Minsd, Vminsd)               \
  X(Maxss, Vmaxss) X(Maxsd, Vmaxsd) X(Sqrtss, Vsqrtss) X(Sqrtsd, Vsqrtsd) X(Roundss, Vroundss) X(Roundsd, Vroundsd)   \
  X(Ucomiss, Vucomiss) X(Ucomisd, Vucomisd) X(Cvtsi2ss, Vcvtsi2ss) X(Cvtsi2sd, Vcvtsi2sd) X(Cvttss2si, Vcvttss2si)    \
  X(Cvttsd2si, Vcvttsd2si) X(Cvtss2sd, Vcvtss2sd) X(Cvtsd2ss, Vcvtsd2ss) X(Movaps, Vmovaps) X(Movups, Vmovups)        \
  X(Movd, Vmovd) X(Movq, Vmovq) X(Addps, Vaddps) X(Addpd, Vaddpd) X(Subps, Vsubps) X(Subpd, Vsubpd) X(Mulps, Vmulps)  \
  X(Mulpd, Vmulpd) X(Divps, Vdivps) X(Divpd, Vdivpd) X(Minps, Vminps) X(Minpd, Vminpd) X(Maxps, Vmaxps)               \
  X(Maxpd, Vmaxpd) X(Andps, Vandps) X(Andpd, Vandpd) X(Orps, Vorps) X(Orpd, Vorpd) X(Xorps, Vxorps) X(Xorpd, Vxorpd)  \
  X(Sqrtps, Vsqrtps) X(Sqrtpd, Vsqrtpd) X(Cmpps, Vcmpps) X(Cmppd, Vcmppd) X(Paddb, Vpaddb) X(Paddw, Vpaddw)           \
  X(Paddd, Vpaddd) X(Paddq, Vpaddq) X(Psubb, Vpsubb) X(Psubw, Vpsubw) X(Psubd, Vpsubd) X(Psubq, Vpsubq)               \
  X(Pmullw, Vpmullw) X(Pmulld, Vpmulld) X(Pmuludq, Vpmuludq) X(Psadbw, Vpsadbw) X(Pabsb, Vpabsb) X(Pabsw, Vpabsw)     \
  X(Pabsd, Vpabsd) X(Pminsb, Vpminsb) X(Pminsw, Vpminsw) X(Pminsd, Vpminsd) X(Pmaxsb, Vpmaxsb) X(Pmaxsw, Vpmaxsw)     \
  X(Pmaxsd, Vpmaxsd) X(Pminub, Vpminub) X(Pminuw, Vpminuw) X(Pminud, Vpminud) X(Pmaxub, Vpmaxub) X(Pmaxuw, Vpmaxuw)   \
  X(Pmaxud, Vpmaxud) X(Pand, Vpand) X(Pandn, Vpandn) X(Por, Vpor) X(Pxor, Vpxor) X(Psllw, Vpsllw) X(Pslld, Vpslld)    \
  X(Psllq, Vpsllq) X(Psrlw, Vpsrlw) X(Psrld, Vpsrld) X(Psrlq, Vpsrlq) X(Psraw, Vpsraw) X(Psrad, Vpsrad)               \
  X(Psrldq, Vpsrldq) X(Pcmpeqb, Vpcmpeqb) X(Pcmpeqw, Vpcmpeqw) X(Pcmpeqd, Vpcmpeqd) X(Pcmpeqq, Vpcmpeqq)              \
  X(Pcmpgtb, Vpcmpgtb) X(Pcmpgtw, Vpcmpgtw) X(Pcmpgtd, Vpcmpgtd) X(Pcmpgtq, Vpcmpgtq) X(Pextrb, Vpextrb)              \
  X(Pextrw, Vpextrw) X(Pextrd, Vpextrd) X(Pextrq, Vpextrq) X(Pinsrb, Vpinsrb) X(Pinsrw, Vpinsrw) X(Pinsrd, Vpinsrd)   \
  X(Pinsrq, Vpinsrq) X(Insertps, Vinsertps) X(Pmovzxbw, Vpmovzxbw) X(Pshufb, Vpshufb) X(Pshufd, Vpshufd)              \
  X(Shufps, Vshufps) X(Shufpd, Vshufpd) X(Paddsb, Vpaddsb) X(Paddsw, Vpaddsw) X(Paddusb, Vpaddusb)                    \
  X(Paddusw, Vpaddusw) X(Psubsb, Vpsubsb) X(Psubsw, Vpsubsw) X(Psubusb, Vpsubusb) X(Psubusw, Vpsubusw)                \
  X(Packsswb, Vpacksswb) X(Packssdw, Vpackssdw) X(Packuswb, Vpackuswb) X(Packusdw, Vpackusdw) X(Pmovzxbd, Vpmovzxbd)  \
  X(Pmovzxbq, Vpmovzxbq) X(Pmovzxwd, Vpmovzxwd) X(Pmovzxwq, Vpmovzxwq) X(Pmovzxdq, Vpmovzxdq) X(Pmovsxbw, Vpmovsxbw)  \
  X(Pmovsxbd, Vpmovsxbd) X(Pmovsxbq, Vpmovsxbq) X(Pmovsxwd, Vpmovsxwd) X(Pmovsxwq, Vpmovsxwq) X(Pmovsxdq, Vpmovsxdq)  \
  X(Cvtdq2ps, Vcvtdq2ps) X(Cvtdq2pd, Vcvtdq2pd) X(Cvttps2dq, Vcvttps2dq) X(Cvttpd2dq, Vcvttpd2dq)                     \
  X(Cvtps2pd, Vcvtps2pd) X(Cvtpd2ps, Vcvtpd2ps) X(Pmovmskb, Vpmovmskb) X(Movmskps, Vmovmskps) X(Movmskpd, Vmovmskpd)  \
  X(Punpckldq, Vpunpckldq) X(Punpcklqdq, Vpunpcklqdq)

#define SPILLWAY_AVX_ONLY_MNEMONICS(X)                                                                                \
  X(Vrndscaless) X(Vrndscalesd) X(Vzeroupper) X(Vpmullq) X(Vpabsq) X(Vpminsq) X(Vpmaxsq) X(Vpminuq) X(Vpmaxuq)        \
  X(Vpandd) X(Vpandq) X(Vpandnd) X(Vpord) X(Vporq) X(Vpxord) X(Vpxorq) X(Vpternlogd) X(Vpsraq) X(Vpcmpb) X(Vpcmpw)    \
  X(Vpcmpd) X(Vpcmpq) X(Vpcmpub) X(Vpcmpuw) X(Vpcmpud) X(Vpcmpuq) X(Vpmovm2b) X(Vpmovm2w) X(Vpmovm2d) X(Vpmovm2q)     \
  X(Vpblendvb) X(Vpblendmb) X(Vpblendmw) X(Vpblendmd) X(Vpblendmq) X(Vblendmps) X(Vblendmpd) X(Vpbroadcastb)          \
  X(Vpbroadcastw) X(Vpbroadcastd) X(Vpbroadcastq) X(Vbroadcastss) X(Vbroadcastsd) X(Vextracti128) X(Vextracti32x4)    \
  X(Vextracti64x4) X(Vinserti128) X(Vinserti32x4) X(Vinserti64x4) X(Vfmadd213ss) X(Vfmadd213sd) X(Vfmadd213ps)        \
  X(Vfmadd213pd) X(Vfmadd231ss) X(Vfmadd231sd) X(Vfmadd231ps) X(Vfmadd231pd) X(Vcvtudq2ps) X(Vcvtudq2pd) X(Vcvtqq2ps) \
  X(Vcvtqq2pd) X(Vcvtuqq2ps) X(Vcvtuqq2pd) X(Vcvttps2udq) X(Vcvttpd2udq) X(Vcvttpd2qq) X(Vcvttpd2uqq) X(Vpmovwb)      \
  X(Vpmovdw) X(Vpmovqd) X(Vpmovswb) X(Vpmovsdw) X(Vpmovsqd) X(Vpmovuswb) X(Vpmovusdw) X(Vpmovusqd) X(Vpmovb2m)        \
  X(Vpmovw2m) X(Vpmovd2m) X(Vpmovq2m) X(Vpermw) X(Vpermd) X(Vpermq) X(Kmovb) X(Kmovw) X(Kmovd) X(Kmovq) X(Kandb)      \
  X(Kandw) X(Kandd) X(Kandq) X(Korb) X(Korw) X(Kord) X(Korq) X(Kxorb) X(Kxorw) X(Kxord) X(Kxorq) X(Knotb) X(Knotw)    \
  X(Knotd) X(Knotq) X(Kshiftlw) X(Kshiftrw)

enum class Mnemonic : uint16_t {
#define SPILLWAY_ENUMERATORS(...) __VA_ARGS__,
  SPILLWAY_GENERAL_MNEMONICS(SPILLWAY_ENUMERATORS)
  SPILLWAY_SSE_AND_AVX_MNEMONICS(SPILLWAY_ENUMERATORS)
  SPILLWAY_AVX_ONLY_MNEMONICS(SPILLWAY_ENUMERATORS)
#undef SPILLWAY_ENUMERATORS
};
// clang-format on

constexpr size_t kMnemonicCount = static_cast<size_t>(Mnemonic::Kshiftrw) + 1;

constexpr bool isSse(Mnemonic mnemonic) {
  const int place = static_cast<int>(mnemonic) - static_cast<int>(Mnemonic::Movss);
  return place >= 0 && mnemonic < Mnemonic::Vrndscaless && place % 2 == 0;
}

/// Each SSE instruction is followed by its AVX twin.
constexpr Mnemonic avxTwin(Mnemonic sse) { return static_cast<Mnemonic>(static_cast<int>(sse) + 1); }
constexpr Mnemonic sseTwin(Mnemonic avx) { return static_cast<Mnemonic>(static_cast<int>(avx) - 1); }

/// A few instructions have another name in EVEX, which says what a mask's bit would stand for. Unmasked, they do the
/// same, so only the encoder needs to know.
constexpr Mnemonic evexTwin(Mnemonic vex) {
  switch (vex) {
    case Mnemonic::Vpand:
      return Mnemonic::Vpandd;
    case Mnemonic::Vpandn:
      return Mnemonic::Vpandnd;
    case Mnemonic::Vpor:
      return Mnemonic::Vpord;
    case Mnemonic::Vpxor:
      return Mnemonic::Vpxord;
    case Mnemonic::Vroundss:
      return Mnemonic::Vrndscaless;
    case Mnemonic::Vroundsd:
      return Mnemonic::Vrndscalesd;
    case Mnemonic::Vextracti128:
      return Mnemonic::Vextracti32x4;
    case Mnemonic::Vinserti128:
      return Mnemonic::Vinserti32x4;
    default:
      return vex;
  }
}

/// The enumerator's name, such as "Cmovcc". Listings never use it: they are Zydis's reading of the bytes.
std::string_view nameOf(Mnemonic mnemonic);

}  // namespace spillway::amd64
