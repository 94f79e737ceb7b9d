#pragma once

#include <cstdint>

#include "core/stepper/processor.h"

namespace spillway::stepper {

/// The variants of `bt`: what becomes of the bit once it is in the carry.
enum BitChange : uint8_t { KeepBit, SetBit, ResetBit, ComplementBit };

/// Sets the flags, and gives the word as the instruction leaves it.
inline uint64_t testBit(Processor& cpu, const Instruction& in, uint64_t word) {
  const uint64_t bit = uint64_t{1} << cpu.read(in, 1) % in.operands[0].width;
  cpu.setFlags(flagIf((word & bit) != 0, kCarry), kCarry, kStatusFlags & ~(kCarry | kZero));
  if (in.variant == ComplementBit) return word ^ bit;
  return in.variant == SetBit ? word | bit : word & ~bit;
}

}  // namespace spillway::stepper
