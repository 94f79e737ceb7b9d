#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "core/meta/kind.h"

namespace spillway {

/// The machine's registers, in the order of their numbers in an encoding.
// clang-format off
enum class Reg : uint8_t {
  Rax, Rcx, Rdx, Rbx, Rsp, Rbp, Rsi, Rdi, R8, R9, R10, R11, R12, R13, R14, R15,
  Xmm0, Xmm1, Xmm2, Xmm3, Xmm4, Xmm5, Xmm6, Xmm7, Xmm8, Xmm9, Xmm10, Xmm11, Xmm12, Xmm13, Xmm14, Xmm15,
  Rip,  // only as the base of an address
  None,
};
// clang-format on

constexpr unsigned kGeneralRegisterCount = 16;
constexpr unsigned kVectorRegisterCount = 16;
constexpr unsigned kRegisterCount = kGeneralRegisterCount + kVectorRegisterCount;

/// Compiled code reaches the runtime through this register, and never changes it.
constexpr Reg kThreadRegister = Reg::R15;

constexpr RegisterClass classOf(Reg reg) { return reg < Reg::Xmm0 ? RegisterClass::General : RegisterClass::Vector; }
constexpr Reg generalRegister(unsigned number) { return static_cast<Reg>(number); }
constexpr Reg vectorRegister(unsigned number) { return static_cast<Reg>(kGeneralRegisterCount + number); }

/// The register's number within its class.
constexpr unsigned numberOf(Reg reg) {
  return static_cast<unsigned>(reg) - (classOf(reg) == RegisterClass::General ? 0 : kGeneralRegisterCount);
}

/// The name of the whole register: `rax`, `xmm3`.
std::string_view nameOf(Reg reg);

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

}  // namespace spillway
