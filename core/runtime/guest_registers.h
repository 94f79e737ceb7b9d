#pragma once

#include <array>
#include <cstdint>

#include "core/meta/registers.h"

namespace spillway::guest {

using VectorBits = std::array<uint64_t, 2>;

struct Registers {
  std::array<uint64_t, kGeneralRegisterCount> general{};
  std::array<VectorBits, kVectorRegisterCount> vector{};
  uint64_t rip = 0;
  uint64_t flags = 0x202;  // the bit that is always set, and interrupts enabled

  /// All of a general register, or the low half of a vector register.
  uint64_t& operator[](Reg reg) { return reg < Reg::Xmm0 ? general[numberOf(reg)] : vector[numberOf(reg)][0]; }
  uint64_t operator[](Reg reg) const { return reg < Reg::Xmm0 ? general[numberOf(reg)] : vector[numberOf(reg)][0]; }

  bool operator==(const Registers&) const = default;
};

}  // namespace spillway::guest
