// Products and quotients on the general registers.

#include <utility>

#include "core/base/bits.h"
#include "core/stepper/computed.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

Computed product(uint64_t a, uint64_t b, unsigned width) {
  int64_t value = 0;
  const bool wrapped = __builtin_mul_overflow(signExtend(a, width), signExtend(b, width), &value);
  const bool overflowed = wrapped || value != signExtend(value, width);
  return {static_cast<uint64_t>(value), flagIf(overflowed, kCarry | kOverflow), kCarry | kOverflow};
}

/// Where the upper half is of a product or a dividend, which are twice as wide as the operand.
Operand upperHalf(unsigned width) { return width == 8 ? kAh : partOf(Reg::Rdx, width); }

struct Division {
  uint64_t quotient;
  uint64_t remainder;
};

/// `high` must be below `divisor`, which is just when the quotient fits.
Division divideUnsigned(uint64_t high, uint64_t low, uint64_t divisor, unsigned width) {
  if (width < 64) low |= std::exchange(high, 0) << width;
  if (high == 0) return {low / divisor, low % divisor};
  // A bit at a time, since a dividend this wide is rare.
  for (int bit = 0; bit < 64; ++bit) {
    const bool carry = signOf(high, 64);
    high = high << 1 | low >> 63;
    low <<= 1;
    if (!carry && high < divisor) continue;
    high -= divisor;
    low |= 1;
  }
  return {low, high};
}

void commit(Processor& cpu, const Division& division, unsigned width) {
  cpu.write(partOf(Reg::Rax, width), division.quotient);
  cpu.write(upperHalf(width), division.remainder);
  cpu.setFlags(0, 0);
}

void divide(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const uint64_t divisor = cpu.read(in, 0);
  const uint64_t high = cpu.read(upperHalf(width));
  if (high >= divisor) return cpu.raise(Exception::Division);
  commit(cpu, divideUnsigned(high, zeroExtend(cpu.get(Reg::Rax), width), divisor, width), width);
}

uint64_t negatedIf(bool negates, uint64_t value) { return negates ? -value : value; }

void divideSigned(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const uint64_t mask = in.operands[0].mask;
  const bool dividendIsNegative = signOf(cpu.read(upperHalf(width)), width);
  const bool divisorIsNegative = signOf(cpu.read(in, 0), width);
  const bool quotientIsNegative = dividendIsNegative != divisorIsNegative;

  const uint64_t divisor = negatedIf(divisorIsNegative, cpu.read(in, 0)) & mask;
  const uint64_t low = negatedIf(dividendIsNegative, cpu.get(Reg::Rax)) & mask;
  const uint64_t borrow = dividendIsNegative && low != 0 ? 1 : 0;
  const uint64_t high = (negatedIf(dividendIsNegative, cpu.read(upperHalf(width))) - borrow) & mask;
  if (high >= divisor) return cpu.raise(Exception::Division);

  const auto [quotient, remainder] = divideUnsigned(high, low, divisor, width);
  if (quotient > signBit(width) - (quotientIsNegative ? 0 : 1)) return cpu.raise(Exception::Division);
  commit(cpu, {negatedIf(quotientIsNegative, quotient), negatedIf(dividendIsNegative, remainder)}, width);
}

uint64_t highHalfOfProduct(uint64_t a, uint64_t b, unsigned width) {
  if (width < 64) return a * b >> width;
  const uint64_t lower = (a >> 32) * (b & lowMask(32)) + ((a & lowMask(32)) * (b & lowMask(32)) >> 32);
  const uint64_t upper = (a & lowMask(32)) * (b >> 32) + (lower & lowMask(32));
  return (a >> 32) * (b >> 32) + (lower >> 32) + (upper >> 32);
}

/// The one-operand `mul` and `imul`, whose product is twice as wide as they are.
template <bool IsSigned>
void multiplyInFull(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const uint64_t mask = in.operands[0].mask;
  const uint64_t a = cpu.get(Reg::Rax) & mask;
  const uint64_t b = cpu.read(in, 0);
  // Read as unsigned, a negative factor is 2^width too great.
  const uint64_t excess = IsSigned ? (signOf(a, width) ? b : 0) + (signOf(b, width) ? a : 0) : 0;
  const uint64_t high = (highHalfOfProduct(a, b, width) - excess) & mask;
  const bool lowHalfSuffices = high == (IsSigned && signOf(a * b, width) ? mask : 0);
  cpu.write(partOf(Reg::Rax, width), a * b);
  cpu.write(upperHalf(width), high);
  cpu.setFlags(flagIf(!lowHalfSuffices, kCarry | kOverflow), kCarry | kOverflow);
}

// If both halves go to one register, it gets the upper.
void multiplyWithoutFlags(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const uint64_t a = zeroExtend(cpu.get(Reg::Rdx), width);
  const uint64_t b = cpu.read(in, 2);
  cpu.write(in.operands[1], a * b);
  cpu.write(in.operands[0], highHalfOfProduct(a, b, width));
}

void spreadSign(Processor& cpu, const Instruction& in) {
  cpu.write(upperHalf(in.width), signOf(cpu.get(Reg::Rax), in.width) ? UINT64_MAX : 0);
}

bool hasOneOperand(const decode::Decoded& decoded) { return decoded.operands().size() == 1; }

constexpr Semantics kProductSemantics[] = {
    {ZYDIS_MNEMONIC_MUL, multiplyInFull<false>, 1},
    {ZYDIS_MNEMONIC_IMUL, multiplyInFull<true>, 1, 0, hasOneOperand},
    {ZYDIS_MNEMONIC_IMUL, binary<product>, 3},
    {ZYDIS_MNEMONIC_MULX, multiplyWithoutFlags, 3},
    {ZYDIS_MNEMONIC_DIV, divide, 1},
    {ZYDIS_MNEMONIC_IDIV, divideSigned, 1},
    {ZYDIS_MNEMONIC_CWD, spreadSign, 0},
    {ZYDIS_MNEMONIC_CDQ, spreadSign, 0},
    {ZYDIS_MNEMONIC_CQO, spreadSign, 0},
};

}  // namespace

std::span<const Semantics> productSemantics() { return kProductSemantics; }

}  // namespace spillway::stepper
