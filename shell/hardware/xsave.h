#pragma once

#include <cstring>
#include <span>

#include <cpuid.h>

#include "core/runtime/guest_registers.h"

namespace spillway::hardware {

/// Where the parts of the registers lie in the area that XSAVE writes and ptrace hands out. Only the xmm registers'
/// place is fixed: Intel and AMD put the others at different offsets.
struct XsaveLayout {
  static constexpr uint32_t kXmm = 160;

  uint32_t size = 0;
  uint32_t upperYmm = 0;  // bits 128 to 255 of registers 0 to 15
  uint32_t masks = 0;
  uint32_t upperZmm = 0;  // their bits 256 to 511
  uint32_t highZmm = 0;   // all of registers 16 to 31

  static XsaveLayout ofThisCpu() {
    const auto ebxOf = [](unsigned component) {
      std::array<uint32_t, 4> words{};
      __get_cpuid_count(0xd, component, &words[0], &words[1], &words[2], &words[3]);
      return words[1];
    };
    return {ebxOf(0), ebxOf(2), ebxOf(5), ebxOf(6), ebxOf(7)};
  }

  /// Takes only what code of this level can see. The rest holds whatever the C library left there.
  void read(std::span<const uint8_t> area, Cpu level, guest::Registers& registers) const {
    for (size_t i = 0; i < 16; ++i) {
      uint64_t* words = registers.vector[i].data();
      std::memcpy(words, &area[kXmm + 16 * i], 16);
      if (level >= Cpu::V3) std::memcpy(words + 2, &area[upperYmm + 16 * i], 16);
      if (level == Cpu::V4) std::memcpy(words + 4, &area[upperZmm + 32 * i], 32);
    }
    if (level != Cpu::V4) return;
    for (size_t i = 0; i < 16; ++i) std::memcpy(registers.vector[16 + i].data(), &area[highZmm + 64 * i], 64);
    std::memcpy(registers.mask.data(), &area[masks], sizeof registers.mask);
  }
};

}  // namespace spillway::hardware
