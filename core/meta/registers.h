#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "core/meta/kind.h"
#include "core/meta/options.h"

namespace spillway {

/// The machine's registers, in the order of their numbers in an encoding.
// clang-format off
enum class Reg : uint8_t {
  Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15,
  Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7, Xmm8, Xmm9, Xmm10, Xmm11, Xmm12, Xmm13, Xmm14, Xmm15,
  Xmm16, Xmm17, Xmm18, Xmm19, Xmm20, Xmm21, Xmm22, Xmm23, Xmm24, Xmm25, Xmm26, Xmm27, Xmm28, Xmm29, Xmm30, Xmm31,
  K0, K1, K2, K3, K4, K5, K6, K7,
  Rip,  // only as the base of an address
  None,
};
// clang-format on

constexpr unsigned kGeneralRegisterCount = 16;
constexpr unsigned kVectorRegisterCount = 32;
constexpr unsigned kMaskRegisterCount = 8;
constexpr unsigned kRegisterCount = kGeneralRegisterCount + kVectorRegisterCount + kMaskRegisterCount;

/// Code that allocates finds its thread through this register. No compiled code changes it.
constexpr Reg kThreadRegister = Reg::R15;

constexpr RegisterClass classOf(Reg reg) {
  if (reg < Reg::Xmm0) return RegisterClass::General;
  return reg < Reg::K0 ? RegisterClass::Vector : RegisterClass::Mask;
}

constexpr Reg generalRegister(unsigned number) { return static_cast<Reg>(number); }
constexpr Reg vectorRegister(unsigned number) { return static_cast<Reg>(static_cast<unsigned>(Reg::Xmm0) + number); }
constexpr Reg maskRegister(unsigned number) { return static_cast<Reg>(static_cast<unsigned>(Reg::K0) + number); }

/// The register's number within its class.
constexpr unsigned numberOf(Reg reg) {
  const Reg first = reg < Reg::Xmm0 ? Reg::Rax : reg < Reg::K0 ? Reg::Xmm0 : Reg::K0;
  return static_cast<unsigned>(reg) - static_cast<unsigned>(first);
}

/// The bytes in a vector register: 16, 32 or 64.
constexpr uint8_t vectorSizeAt(Cpu level) { return static_cast<uint8_t>(16U << static_cast<unsigned>(level)); }

/// `rax`, `xmm3`, `k1`. A vector register that holds more than 16 bytes is `ymm3` or `zmm3`.
std::string_view nameOf(Reg reg, unsigned size = 16);

class RegisterSet {
 public:
  struct Iterator {
    uint64_t rest;
    constexpr Reg operator*() const { return static_cast<Reg>(std::countr_zero(rest)); }
    constexpr void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr RegisterSet() = default;
  constexpr RegisterSet(std::initializer_list<Reg> registers) {
    for (const Reg reg : registers) add(reg);
  }

  /// The registers from `first` to `last`, both included.
  static constexpr RegisterSet range(Reg first, Reg last) { return fromBits(bit(last) * 2 - bit(first)); }

  constexpr void add(Reg reg) { bits_ |= bit(reg); }
  constexpr bool contains(Reg reg) const { return (bits_ & bit(reg)) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr uint32_t size() const { return static_cast<uint32_t>(std::popcount(bits_)); }

  constexpr RegisterSet operator|(RegisterSet other) const { return fromBits(bits_ | other.bits_); }
  constexpr RegisterSet operator&(RegisterSet other) const { return fromBits(bits_ & other.bits_); }
  constexpr RegisterSet operator-(RegisterSet other) const { return fromBits(bits_ & ~other.bits_); }
  bool operator==(const RegisterSet&) const = default;

  constexpr Iterator begin() const { return {bits_}; }
  static constexpr Iterator end() { return {0}; }

 private:
  static constexpr uint64_t bit(Reg reg) { return uint64_t{1} << static_cast<unsigned>(reg); }

  static constexpr RegisterSet fromBits(uint64_t bits) {
    RegisterSet set;
    set.bits_ = bits;
    return set;
  }

  uint64_t bits_ = 0;
};

constexpr RegisterSet registersOf(RegisterClass registerClass) {
  if (registerClass == RegisterClass::General) return RegisterSet::range(Reg::Rax, Reg::R15);
  if (registerClass == RegisterClass::Vector) return RegisterSet::range(Reg::Xmm0, Reg::Xmm31);
  return RegisterSet::range(Reg::K0, Reg::K7);
}

constexpr RegisterSet registersAt(Cpu level) {
  return RegisterSet::range(Reg::Rax, level == Cpu::V4 ? Reg::K7 : Reg::Xmm15);
}

}  // namespace spillway
