// Shifts and rotations of the general registers. The count is from 1 to 63, and may exceed a narrow operand's width.

#include "core/base/bits.h"
#include "core/stepper/computed.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

Computed shifted(uint64_t value, bool carry, bool overflow, unsigned count, unsigned width) {
  const Flags undefined = kAdjust | flagIf(count != 1, kOverflow) | flagIf(count >= width, kCarry);
  return {value, flagsOf(value, width) | flagIf(carry, kCarry) | flagIf(overflow, kOverflow),
          kStatusFlags & ~undefined};
}

Computed shiftLeft(uint64_t a, unsigned count, unsigned width) {
  const bool carry = signOf(a << (count - 1), width);
  return shifted(a << count, carry, carry != signOf(a << count, width), count, width);
}

Computed shiftRight(uint64_t a, unsigned count, unsigned width) {
  return shifted(a >> count, (a >> (count - 1) & 1) != 0, signOf(a, width), count, width);
}

Computed shiftRightSigned(uint64_t a, unsigned count, unsigned width) {
  const int64_t extended = signExtend(a, width);
  Computed result = shifted(extended >> count, (extended >> (count - 1) & 1) != 0, false, count, width);
  result.defined |= kCarry;
  return result;
}

uint64_t rotatedLeft(uint64_t a, unsigned count, unsigned width) {
  return count == 0 ? a : a << count | a >> (width - count);
}

Computed rotated(uint64_t value, bool carry, bool overflow, unsigned count) {
  return {value, flagIf(carry, kCarry) | flagIf(overflow, kOverflow), kCarry | flagIf(count == 1, kOverflow)};
}

Computed rotateLeft(uint64_t a, unsigned count, unsigned width) {
  const uint64_t value = rotatedLeft(a, count & (width - 1), width);
  const bool carry = (value & 1) != 0;
  return rotated(value, carry, carry != signOf(value, width), count);
}

Computed rotateRight(uint64_t a, unsigned count, unsigned width) {
  const uint64_t value = rotatedLeft(a, -count & (width - 1), width);
  const bool carry = signOf(value, width);
  return rotated(value, carry, carry != signOf(value, width - 1), count);
}

unsigned countOfShift(const Processor& cpu, const Instruction& in, size_t position) {
  return cpu.read(in, position) & (in.operands[0].width == 64 ? 63 : 31);
}

/// A count of zero changes no flag, but the destination is still written: 32 bits of it lose their upper half.
template <auto Compute, Flags Affected>
void shift(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const unsigned count = countOfShift(cpu, in, 2);
  if (count == 0) return cpu.write(in.operands[0], cpu.read(in, 1));
  const Computed result = Compute(cpu.read(in, 1), count, width);
  cpu.write(in.operands[0], result.value);
  cpu.setFlags(result.flags, result.defined & Affected, ~result.defined & Affected);
}

/// The carry is one more bit of the ring. The variant says whether it turns to the left.
void rotateThroughCarry(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const unsigned count = countOfShift(cpu, in, 2);
  const bool isLeftwards = in.variant != 0;
  const uint64_t old = cpu.read(in, 1);
  uint64_t value = old;
  bool carry = cpu.has(kCarry);
  for (unsigned turn = 0; turn < count; ++turn) {
    const uint64_t entering = carry ? 1 : 0;
    carry = signOf(value, isLeftwards ? width : 1);
    value = isLeftwards ? zeroExtend(value << 1, width) | entering : value >> 1 | entering << (width - 1);
  }
  cpu.write(in.operands[0], value);
  if (count == 0) return;
  const Computed result = rotated(value, carry, signOf(old ^ value, width), count);
  cpu.setFlags(result.flags, result.defined, ~result.defined & kOverflow);
}

/// The bits that enter are the second source's. The variant says whether it shifts to the left.
void shiftDouble(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const unsigned count = countOfShift(cpu, in, 3);
  const uint64_t old = cpu.read(in, 1);
  if (count == 0) return cpu.write(in.operands[0], old);
  if (count > width) return cpu.raise(Exception::UndefinedResult);
  const bool isLeftwards = in.variant != 0;
  const uint64_t entering = cpu.read(in, 2);
  const uint64_t value =
      isLeftwards ? old << count | entering >> (width - count) : old >> count | entering << (width - count);
  const bool carry = signOf(old, isLeftwards ? width - count + 1 : count);
  commit(cpu, in.operands[0], shifted(value, carry, signOf(old ^ value, width), count, width));
}

constexpr Semantics kShiftSemantics[] = {
    {ZYDIS_MNEMONIC_SHL, shift<shiftLeft, kStatusFlags>, 3},
    {ZYDIS_MNEMONIC_SHR, shift<shiftRight, kStatusFlags>, 3},
    {ZYDIS_MNEMONIC_SAR, shift<shiftRightSigned, kStatusFlags>, 3},
    {ZYDIS_MNEMONIC_ROL, shift<rotateLeft, kCarry | kOverflow>, 3},
    {ZYDIS_MNEMONIC_ROR, shift<rotateRight, kCarry | kOverflow>, 3},
    {ZYDIS_MNEMONIC_SHLX, shift<shiftLeft, 0>, 3},
    {ZYDIS_MNEMONIC_SHRX, shift<shiftRight, 0>, 3},
    {ZYDIS_MNEMONIC_SARX, shift<shiftRightSigned, 0>, 3},
    {ZYDIS_MNEMONIC_RORX, shift<rotateRight, 0>, 3},
    {ZYDIS_MNEMONIC_RCL, rotateThroughCarry, 3, 1},
    {ZYDIS_MNEMONIC_RCR, rotateThroughCarry, 3, 0},
    {ZYDIS_MNEMONIC_SHLD, shiftDouble, 4, 1},
    {ZYDIS_MNEMONIC_SHRD, shiftDouble, 4, 0},
};

}  // namespace

std::span<const Semantics> shiftSemantics() { return kShiftSemantics; }

}  // namespace spillway::stepper
