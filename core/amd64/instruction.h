#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/amd64/mnemonic.h"
#include "core/meta/registers.h"

namespace spillway::amd64 {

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
  uint8_t size = 0;  // in bytes, of a general register or a memory access; above 16 it makes xmm a ymm or a zmm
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
  Reg mask = Reg::None;                // picks the lanes that are written
  bool zeroes = false;                 // whether the other lanes are cleared, or kept
};

std::string_view nameOf(Condition condition);

}  // namespace spillway::amd64
