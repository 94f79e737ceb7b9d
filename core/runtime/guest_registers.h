#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/meta/lanes.h"
#include "core/meta/registers.h"

namespace spillway::guest {

/// All 512 bits of a vector register, the lowest first. Those that a level does not have stay zero.
using VectorBits = WideBits;

struct Registers {
  std::array<uint64_t, kGeneralRegisterCount> general{};
  std::array<VectorBits, kVectorRegisterCount> vector{};
  std::array<uint64_t, kMaskRegisterCount> mask{};
  uint64_t rip = 0;
  uint64_t flags = 0x202;  // the bit that is always set, and interrupts enabled

  /// All of a general or a mask register, or the low 64 bits of a vector register.
  const uint64_t& operator[](Reg reg) const {
    if (reg < Reg::Xmm0) return general[numberOf(reg)];
    return reg < Reg::K0 ? vector[numberOf(reg)][0] : mask[numberOf(reg)];
  }
  uint64_t& operator[](Reg reg) { return const_cast<uint64_t&>(std::as_const(*this)[reg]); }

  /// All of any register, padded with zeros.
  VectorBits whole(Reg reg) const {
    return classOf(reg) == RegisterClass::Vector ? vector[numberOf(reg)] : VectorBits{(*this)[reg]};
  }

  void setWhole(Reg reg, const VectorBits& bits) {
    if (classOf(reg) == RegisterClass::Vector) {
      vector[numberOf(reg)] = bits;
    } else {
      (*this)[reg] = bits[0];
    }
  }

  bool operator==(const Registers&) const = default;
};

}  // namespace spillway::guest
