#pragma once

#include <cstdint>

#include "core/stepper/processor.h"

/// What instructions on the general registers are made of. Flags are as Intel's and AMD's manuals define them.
namespace spillway::stepper {

/// A result, and the flags that come with it.
struct Computed {
  uint64_t value;
  Flags flags;
  Flags defined = kStatusFlags;
};

inline bool signOf(uint64_t value, unsigned width) { return (value >> (width - 1) & 1) != 0; }

/// The three flags that depend on the result alone. Parity looks only at its lowest byte.
inline Flags flagsOf(uint64_t value, unsigned width) {
  return flagIf(value << (64 - width) == 0, kZero) | flagIf(signOf(value, width), kSign) |
         flagIf(__builtin_parity(value & 0xff) == 0, kParity);
}

/// `carries` has a bit for each place that a sum carried out of, or a difference borrowed for.
inline Computed withCarries(uint64_t value, uint64_t carries, unsigned width) {
  const bool carry = signOf(carries, width);
  return {value, flagsOf(value, width) | flagIf(carry, kCarry) | flagIf((carries & 8) != 0, kAdjust) |
                     flagIf(carry != signOf(carries, width - 1), kOverflow)};
}

inline Computed sumWith(uint64_t a, uint64_t b, bool carry, unsigned width) {
  const uint64_t value = a + b + (carry ? 1 : 0);
  return withCarries(value, (a & b) | ((a | b) & ~value), width);
}

inline Computed differenceWith(uint64_t a, uint64_t b, bool borrow, unsigned width) {
  const uint64_t value = a - b - (borrow ? 1 : 0);
  return withCarries(value, (~a & b) | ((~a | b) & value), width);
}

inline Computed sum(uint64_t a, uint64_t b, unsigned width) { return sumWith(a, b, false, width); }
inline Computed difference(uint64_t a, uint64_t b, unsigned width) { return differenceWith(a, b, false, width); }

inline void commit(Processor& cpu, const Operand& destination, const Computed& result) {
  cpu.write(destination, result.value);
  cpu.setFlags(result.flags, result.defined);
}

template <auto Compute>
void unary(Processor& cpu, const Instruction& in) {
  commit(cpu, in.operands[0], Compute(cpu.read(in, 1), in.operands[0].width));
}

template <auto Compute>
void binary(Processor& cpu, const Instruction& in) {
  commit(cpu, in.operands[0], Compute(cpu.read(in, 1), cpu.read(in, 2), in.operands[0].width));
}

}  // namespace spillway::stepper
