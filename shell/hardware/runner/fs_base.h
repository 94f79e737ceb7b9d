#pragma once

#include <cstdint>

#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <sys/auxv.h>
#include <sys/syscall.h>

/// The runner's C library finds its thread through `fs`, and so does the guest its own.
namespace spillway::hardware {

/// Before Linux 5.9, and on old CPUs, only the kernel can set it.
inline bool canWriteFsBase() { return (getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE) != 0; }

inline uint64_t ownFsBase() {
  uint64_t base = 0;
  asm volatile("mov %%fs:0, %0" : "=r"(base));
  return base;
}

/// It has no frame of its own, whose canary would change under it, and calls nothing that could look for the thread.
[[gnu::always_inline]] inline void setFsBase(uint64_t base, bool canWrite) {
  if (canWrite) {
    asm volatile("wrfsbase %0" : : "r"(base) : "memory");
    return;
  }
  uint64_t number = SYS_arch_prctl;
  asm volatile("syscall" : "+a"(number) : "D"(uint64_t{ARCH_SET_FS}), "S"(base) : "rcx", "r11", "memory");
}

}  // namespace spillway::hardware
