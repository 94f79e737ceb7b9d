// What counts, finds, tests and gathers the bits of a general register.

#include <bit>

#include "core/base/bits.h"
#include "core/stepper/bit_test.h"
#include "core/stepper/computed.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

Computed zeroCount(unsigned count, unsigned width) {
  return {count, flagIf(count == width, kCarry) | flagIf(count == 0, kZero), kCarry | kZero};
}

Computed leadingZeros(uint64_t a, unsigned width) { return zeroCount(std::countl_zero(a) - (64 - width), width); }
Computed trailingZeros(uint64_t a, unsigned width) { return zeroCount(a == 0 ? width : std::countr_zero(a), width); }
Computed ones(uint64_t a, unsigned) { return {static_cast<uint64_t>(std::popcount(a)), flagIf(a == 0, kZero)}; }

// For a source of zero, AMD's manual keeps the destination. Intel's long left it undefined, and its processors keep it.
template <bool Forwards>
void scan(Processor& cpu, const Instruction& in) {
  const uint64_t source = cpu.read(in, 1);
  if (source != 0) cpu.write(in.operands[0], Forwards ? std::countr_zero(source) : 63 - std::countl_zero(source));
  cpu.setFlags(flagIf(source == 0, kZero), kZero);
}

void testBitOfOperand(Processor& cpu, const Instruction& in) {
  const uint64_t changed = testBit(cpu, in, cpu.read(in, 0));
  if (in.variant != KeepBit) cpu.write(in.operands[0], changed);
}

/// With the flags of most of BMI.
Computed manipulated(uint64_t value, bool carry, unsigned width) {
  return {value, flagsOf(value, width) | flagIf(carry, kCarry), kStatusFlags & ~(kAdjust | kParity)};
}

Computed andNot(uint64_t a, uint64_t b, unsigned width) { return manipulated(~a & b, false, width); }
Computed lowestOne(uint64_t a, unsigned width) { return manipulated(a & -a, a != 0, width); }
Computed upToLowestOne(uint64_t a, unsigned width) { return manipulated(a ^ (a - 1), a == 0, width); }
Computed withoutLowestOne(uint64_t a, unsigned width) { return manipulated(a & (a - 1), a == 0, width); }

Computed lowBits(uint64_t a, uint64_t control, unsigned width) {
  const auto count = static_cast<uint8_t>(control);
  return manipulated(zeroExtend(a, count), count >= width, width);
}

Computed bitField(uint64_t a, uint64_t control, unsigned width) {
  const auto start = static_cast<uint8_t>(control);
  const uint64_t value = start < width ? zeroExtend(a >> start, static_cast<uint8_t>(control >> 8)) : 0;
  return {value, flagIf(value == 0, kZero), kZero | kCarry | kOverflow};
}

/// Between the low bits and the places of the mask's ones. The variant says whether they go to those places.
void moveBitsByMask(Processor& cpu, const Instruction& in) {
  const uint64_t source = cpu.read(in, 1);
  const bool deposits = in.variant != 0;
  uint64_t result = 0;
  uint64_t low = 1;
  for (uint64_t rest = cpu.read(in, 2); rest != 0; rest &= rest - 1, low <<= 1) {
    const uint64_t place = rest & -rest;
    if ((source & (deposits ? low : place)) != 0) result |= deposits ? place : low;
  }
  cpu.write(in.operands[0], result);
}

void accumulateCrc(Processor& cpu, const Instruction& in) {
  constexpr uint64_t kCastagnoliReflected = 0x82f6'3b78;
  uint64_t remainder = zeroExtend(cpu.read(in, 1), 32) ^ cpu.read(in, 2);
  for (unsigned bit = 0; bit < in.operands[2].width; ++bit)
    remainder = remainder >> 1 ^ ((remainder & 1) != 0 ? kCastagnoliReflected : 0);
  cpu.write(in.operands[0], remainder);
}

constexpr Semantics kBitSemantics[] = {
    {ZYDIS_MNEMONIC_LZCNT, unary<leadingZeros>, 2},
    {ZYDIS_MNEMONIC_TZCNT, unary<trailingZeros>, 2},
    {ZYDIS_MNEMONIC_POPCNT, unary<ones>, 2},
    {ZYDIS_MNEMONIC_BSF, scan<true>, 2},
    {ZYDIS_MNEMONIC_BSR, scan<false>, 2},
    {ZYDIS_MNEMONIC_BT, testBitOfOperand, 2, KeepBit},
    {ZYDIS_MNEMONIC_BTS, testBitOfOperand, 2, SetBit},
    {ZYDIS_MNEMONIC_BTR, testBitOfOperand, 2, ResetBit},
    {ZYDIS_MNEMONIC_BTC, testBitOfOperand, 2, ComplementBit},
    {ZYDIS_MNEMONIC_ANDN, binary<andNot>, 3},
    {ZYDIS_MNEMONIC_BLSI, unary<lowestOne>, 2},
    {ZYDIS_MNEMONIC_BLSMSK, unary<upToLowestOne>, 2},
    {ZYDIS_MNEMONIC_BLSR, unary<withoutLowestOne>, 2},
    {ZYDIS_MNEMONIC_BZHI, binary<lowBits>, 3},
    {ZYDIS_MNEMONIC_BEXTR, binary<bitField>, 3},
    {ZYDIS_MNEMONIC_PDEP, moveBitsByMask, 3, 1},
    {ZYDIS_MNEMONIC_PEXT, moveBitsByMask, 3, 0},
    {ZYDIS_MNEMONIC_CRC32, accumulateCrc, 3},
};

}  // namespace

std::span<const Semantics> bitSemantics() { return kBitSemantics; }

}  // namespace spillway::stepper
