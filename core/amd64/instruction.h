#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/meta/registers.h"

namespace spillway::amd64 {

// The one list from which both the enumerators and their names come.
// clang-format off
#define SPILLWAY_AMD64_MNEMONICS(X)                                                                       \
  X(Add) X(Sub) X(And) X(Or) X(Xor) X(Cmp) X(Test) X(Neg) X(Not) X(Imul) X(Div) X(Idiv) X(Cdq) X(Cqo)     \
  X(Mul) X(Rorx) X(Nop)                                                                                   \
  X(Shl) X(Shr) X(Sar) X(Rol) X(Ror) X(Shlx) X(Shrx) X(Sarx) X(Andn)                                      \
  X(Bsf) X(Bsr) X(Lzcnt) X(Tzcnt) X(Popcnt)                                                               \
  X(Mov) X(Movzx) X(Movsx) X(Movsxd) X(Lea) X(Xchg) X(Push) X(Pop) X(Leave) X(Stosb)                      \
  X(Jmp) X(Jcc) X(Setcc) X(Cmovcc) X(Call) X(Ret)                                                         \
  X(Movss) X(Movsd) X(Movaps) X(Movups) X(Movd) X(Movq) X(Andps) X(Orps) X(Xorps)                         \
  X(Addss) X(Addsd) X(Subss) X(Subsd) X(Mulss) X(Mulsd) X(Divss) X(Divsd)                                 \
  X(Minss) X(Minsd) X(Maxss) X(Maxsd) X(Sqrtss) X(Sqrtsd) X(Roundss) X(Roundsd) X(Ucomiss) X(Ucomisd)     \
  X(Cvtsi2ss) X(Cvtsi2sd) X(Cvttss2si) X(Cvttsd2si) X(Cvtss2sd) X(Cvtsd2ss)                               \
  X(Vmovss) X(Vmovsd) X(Vmovaps) X(Vmovups) X(Vmovd) X(Vmovq) X(Vandps) X(Vorps) X(Vxorps)                \
  X(Vaddss) X(Vaddsd) X(Vsubss) X(Vsubsd) X(Vmulss) X(Vmulsd) X(Vdivss) X(Vdivsd)                         \
  X(Vminss) X(Vminsd) X(Vmaxss) X(Vmaxsd) X(Vsqrtss) X(Vsqrtsd) X(Vroundss) X(Vroundsd)                   \
  X(Vucomiss) X(Vucomisd)                                                                                 \
  X(Vcvtsi2ss) X(Vcvtsi2sd) X(Vcvttss2si) X(Vcvttsd2si) X(Vcvtss2sd) X(Vcvtsd2ss)
// clang-format on

enum class Mnemonic : uint8_t {
#define SPILLWAY_ENUMERATOR(name) name,
  SPILLWAY_AMD64_MNEMONICS(SPILLWAY_ENUMERATOR)
#undef SPILLWAY_ENUMERATOR
};

constexpr size_t kMnemonicCount = static_cast<size_t>(Mnemonic::Vcvtsd2ss) + 1;

constexpr bool isSse(Mnemonic mnemonic) { return mnemonic >= Mnemonic::Movss && mnemonic < Mnemonic::Vmovss; }

/// The AVX twin of an SSE instruction. The two families are listed in the same order.
constexpr Mnemonic avxTwin(Mnemonic sse) {
  constexpr auto kDistance = static_cast<int>(Mnemonic::Vmovss) - static_cast<int>(Mnemonic::Movss);
  return static_cast<Mnemonic>(static_cast<int>(sse) + kDistance);
}
static_assert(avxTwin(Mnemonic::Cvtsd2ss) == Mnemonic::Vcvtsd2ss);

/// Condition codes, numbered as in an opcode's low four bits.
enum class Condition : uint8_t { O, No, B, Ae, E, Ne, Be, A, S, Ns, P, Np, L, Ge, Le, G };

constexpr Condition negated(Condition condition) { return static_cast<Condition>(static_cast<int>(condition) ^ 1); }

/// `base + index * scale + displacement`. With `Reg::Rip` as its base, it has no index.
struct Address {
  Reg base = Reg::None;
  Reg index = Reg::None;
  uint8_t scale = 1;
  int32_t displacement = 0;
};

struct Operand {
  enum class Is : uint8_t { Absent, Register, Memory, Immediate, Relative };

  Is is = Is::Absent;
  uint8_t size = 0;  // in bytes, of a general register or of a memory access
  Reg reg = Reg::None;
  Address address;
  int64_t value =
      0;  // an immediate, sign-extended from the operation's width; or a distance from the instruction's end

  bool isRegister() const { return is == Is::Register; }
  bool isRegister(Reg other) const { return isRegister() && reg == other; }
  bool isMemory() const { return is == Is::Memory; }
};

constexpr Operand reg(Reg which, uint8_t size = 8) { return {.is = Operand::Is::Register, .size = size, .reg = which}; }
constexpr Operand mem(Address at, uint8_t size) { return {.is = Operand::Is::Memory, .size = size, .address = at}; }
constexpr Operand imm(int64_t value) { return {.is = Operand::Is::Immediate, .value = value}; }
constexpr Operand rel(int32_t distance, uint8_t size) {
  return {.is = Operand::Is::Relative, .size = size, .value = distance};
}

constexpr size_t kMaxOperands = 4;

/// An instruction with its operands in Intel's order.
struct Instruction {
  Mnemonic mnemonic;
  std::array<Operand, kMaxOperands> operands{};
  Condition condition = Condition::O;  // for Jcc, Setcc and Cmovcc
};

/// The enumerator's name, such as "Cmovcc". Listings never use it: they are Zydis's reading of the bytes.
std::string_view nameOf(Mnemonic mnemonic);
std::string_view nameOf(Condition condition);

}  // namespace spillway::amd64
