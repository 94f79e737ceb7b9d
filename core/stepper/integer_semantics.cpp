// Arithmetic, logic, shifts and moves on the general registers, with the flags as Intel's and AMD's manuals define
// them.

#include <bit>
#include <functional>
#include <utility>

#include "core/base/bits.h"
#include "core/stepper/processor.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

struct Result {
  uint64_t value;
  Flags flags;
  Flags defined = kStatusFlags;
};

bool signOf(uint64_t value, unsigned width) { return (value >> (width - 1) & 1) != 0; }

/// The three flags that depend on the result alone. Parity looks only at its lowest byte.
Flags flagsOf(uint64_t value, unsigned width) {
  return flagIf(value << (64 - width) == 0, kZero) | flagIf(signOf(value, width), kSign) |
         flagIf(__builtin_parity(value & 0xff) == 0, kParity);
}

/// `carries` has a bit for each place that a sum carried out of, or a difference borrowed for.
Result withCarries(uint64_t value, uint64_t carries, unsigned width) {
  const bool carry = signOf(carries, width);
  return {value, flagsOf(value, width) | flagIf(carry, kCarry) | flagIf((carries & 8) != 0, kAdjust) |
                     flagIf(carry != signOf(carries, width - 1), kOverflow)};
}

Result sum(uint64_t a, uint64_t b, unsigned width) {
  const uint64_t value = a + b;
  return withCarries(value, (a & b) | ((a | b) & ~value), width);
}

Result difference(uint64_t a, uint64_t b, unsigned width) {
  const uint64_t value = a - b;
  return withCarries(value, (~a & b) | ((~a | b) & value), width);
}

template <class Operation>
Result logic(uint64_t a, uint64_t b, unsigned width) {
  const uint64_t value = Operation()(a, b);
  return {value, flagsOf(value, width), kStatusFlags & ~kAdjust};
}

Result andNot(uint64_t a, uint64_t b, unsigned width) {
  return {~a & b, flagsOf(~a & b, width), kStatusFlags & ~(kAdjust | kParity)};
}

Result product(uint64_t a, uint64_t b, unsigned width) {
  int64_t value = 0;
  const bool wrapped = __builtin_mul_overflow(signExtend(a, width), signExtend(b, width), &value);
  const bool overflowed = wrapped || value != signExtend(value, width);
  return {static_cast<uint64_t>(value), flagIf(overflowed, kCarry | kOverflow), kCarry | kOverflow};
}

Result negation(uint64_t a, unsigned width) { return difference(0, a, width); }

Result zeroCount(unsigned count, unsigned width) {
  return {count, flagIf(count == width, kCarry) | flagIf(count == 0, kZero), kCarry | kZero};
}

Result leadingZeros(uint64_t a, unsigned width) { return zeroCount(std::countl_zero(a) - (64 - width), width); }
Result trailingZeros(uint64_t a, unsigned width) { return zeroCount(a == 0 ? width : std::countr_zero(a), width); }
Result ones(uint64_t a, unsigned) { return {static_cast<uint64_t>(std::popcount(a)), flagIf(a == 0, kZero)}; }

void commit(Processor& cpu, const Operand& destination, const Result& result) {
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

template <auto Compute>
void compare(Processor& cpu, const Instruction& in) {
  const Result result = Compute(cpu.read(in, 0), cpu.read(in, 1), in.operands[0].width);
  cpu.setFlags(result.flags, result.defined);
}

void invert(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], ~cpu.read(in, 0)); }

void swapBytes(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], __builtin_bswap64(cpu.read(in, 0)) >> (64 - in.operands[0].width));
}

// For a source of zero, AMD's manual keeps the destination. Intel's long left it undefined, and its processors keep it.
template <bool Forwards>
void scan(Processor& cpu, const Instruction& in) {
  const uint64_t source = cpu.read(in, 1);
  if (source != 0) cpu.write(in.operands[0], Forwards ? std::countr_zero(source) : 63 - std::countl_zero(source));
  cpu.setFlags(flagIf(source == 0, kZero), kZero);
}

// Shifts. The count is from 1 to 63, and may exceed a narrow operand's width.

Result shifted(uint64_t value, bool carry, bool overflow, unsigned count, unsigned width) {
  const Flags undefined = kAdjust | flagIf(count != 1, kOverflow) | flagIf(count >= width, kCarry);
  return {value, flagsOf(value, width) | flagIf(carry, kCarry) | flagIf(overflow, kOverflow),
          kStatusFlags & ~undefined};
}

Result shiftLeft(uint64_t a, unsigned count, unsigned width) {
  const bool carry = signOf(a << (count - 1), width);
  return shifted(a << count, carry, carry != signOf(a << count, width), count, width);
}

Result shiftRight(uint64_t a, unsigned count, unsigned width) {
  return shifted(a >> count, (a >> (count - 1) & 1) != 0, signOf(a, width), count, width);
}

Result shiftRightSigned(uint64_t a, unsigned count, unsigned width) {
  const int64_t extended = signExtend(a, width);
  Result result = shifted(extended >> count, (extended >> (count - 1) & 1) != 0, false, count, width);
  result.defined |= kCarry;
  return result;
}

uint64_t rotatedLeft(uint64_t a, unsigned count, unsigned width) {
  return count == 0 ? a : a << count | a >> (width - count);
}

Result rotated(uint64_t value, bool carry, bool overflow, unsigned count) {
  return {value, flagIf(carry, kCarry) | flagIf(overflow, kOverflow), kCarry | flagIf(count == 1, kOverflow)};
}

Result rotateLeft(uint64_t a, unsigned count, unsigned width) {
  const uint64_t value = rotatedLeft(a, count & (width - 1), width);
  const bool carry = (value & 1) != 0;
  return rotated(value, carry, carry != signOf(value, width), count);
}

Result rotateRight(uint64_t a, unsigned count, unsigned width) {
  const uint64_t value = rotatedLeft(a, -count & (width - 1), width);
  const bool carry = signOf(value, width);
  return rotated(value, carry, carry != signOf(value, width - 1), count);
}

/// A count of zero changes no flag, but the destination is still written: 32 bits of it lose their upper half.
template <auto Compute, Flags Affected>
void shift(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const unsigned count = cpu.read(in, 2) & (width == 64 ? 63 : 31);
  if (count == 0) return cpu.write(in.operands[0], cpu.read(in, 1));
  const Result result = Compute(cpu.read(in, 1), count, width);
  cpu.write(in.operands[0], result.value);
  cpu.setFlags(result.flags, result.defined & Affected, ~result.defined & Affected);
}

// Division. The dividend is twice as wide as the divisor.

struct Division {
  uint64_t quotient;
  uint64_t remainder;
};

/// `high` must be below `divisor`, which is just when the quotient fits.
Division divideUnsigned(uint64_t high, uint64_t low, uint64_t divisor, unsigned width) {
  if (width < 64) low |= std::exchange(high, 0) << width;
  if (high == 0) return {low / divisor, low % divisor};
  // By hand, a bit at a time: compiled code never has a dividend this wide.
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

void commit(Processor& cpu, const Division& division, uint64_t mask) {
  cpu.set(Reg::Rax, division.quotient & mask);
  cpu.set(Reg::Rdx, division.remainder & mask);
  cpu.setFlags(0, 0);
}

void divide(Processor& cpu, const Instruction& in) {
  const uint64_t mask = in.operands[0].mask;
  const uint64_t divisor = cpu.read(in, 0);
  const uint64_t high = cpu.get(Reg::Rdx) & mask;
  if (high >= divisor) return cpu.raise(Exception::Division);
  commit(cpu, divideUnsigned(high, cpu.get(Reg::Rax) & mask, divisor, in.operands[0].width), mask);
}

uint64_t negatedIf(bool negates, uint64_t value) { return negates ? -value : value; }

void divideSigned(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width;
  const uint64_t mask = in.operands[0].mask;
  const bool dividendIsNegative = signOf(cpu.get(Reg::Rdx), width);
  const bool divisorIsNegative = signOf(cpu.read(in, 0), width);
  const bool quotientIsNegative = dividendIsNegative != divisorIsNegative;

  const uint64_t divisor = negatedIf(divisorIsNegative, cpu.read(in, 0)) & mask;
  const uint64_t low = negatedIf(dividendIsNegative, cpu.get(Reg::Rax)) & mask;
  const uint64_t borrow = dividendIsNegative && low != 0 ? 1 : 0;
  const uint64_t high = (negatedIf(dividendIsNegative, cpu.get(Reg::Rdx)) - borrow) & mask;
  if (high >= divisor) return cpu.raise(Exception::Division);

  const auto [quotient, remainder] = divideUnsigned(high, low, divisor, width);
  if (quotient > signBit(width) - (quotientIsNegative ? 0 : 1)) return cpu.raise(Exception::Division);
  commit(cpu, {negatedIf(quotientIsNegative, quotient), negatedIf(dividendIsNegative, remainder)}, mask);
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
  cpu.set(Reg::Rax, a * b & mask);
  cpu.set(Reg::Rdx, high);
  cpu.setFlags(flagIf(!lowHalfSuffices, kCarry | kOverflow), kCarry | kOverflow);
}

template <unsigned Width>
void spreadSign(Processor& cpu, const Instruction&) {
  cpu.set(Reg::Rdx, signOf(cpu.get(Reg::Rax), Width) ? lowMask(Width) : 0);
}

// Moves.

void move(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], cpu.read(in, 1)); }

void moveSigned(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], signExtend(cpu.read(in, 1), in.operands[1].width));
}

// Of 32 bits, even the move that is not made clears the upper half.
void moveIf(Processor& cpu, const Instruction& in) {
  const bool moves = cpu.holds(in.condition);
  if (moves || in.operands[0].width == 32) cpu.write(in.operands[0], cpu.read(in, moves ? 1 : 0));
}

void setIf(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], cpu.holds(in.condition) ? 1 : 0); }

void loadAddress(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], cpu.addressOf(in.access)); }

void exchange(Processor& cpu, const Instruction& in) {
  const uint64_t first = cpu.read(in, 0);
  cpu.write(in.operands[0], cpu.read(in, 1));
  cpu.write(in.operands[1], first);
}

// Nothing that the stepper executes can set the direction flag, so this always goes upwards.
void fillBytes(Processor& cpu, const Instruction&) {
  const MemoryRange range = {cpu.get(Reg::Rdi), cpu.get(Reg::Rcx)};
  if (range.size == 0 || !cpu.fill(range, static_cast<uint8_t>(cpu.get(Reg::Rax)))) return;
  cpu.set(Reg::Rdi, range.address + range.size);
  cpu.set(Reg::Rcx, 0);
}

void copyBytes(Processor& cpu, const Instruction&) {
  const MemoryRange range = {cpu.get(Reg::Rdi), cpu.get(Reg::Rcx)};
  if (range.size == 0 || !cpu.copy(range, cpu.get(Reg::Rsi))) return;
  cpu.set(Reg::Rsi, cpu.get(Reg::Rsi) + range.size);
  cpu.set(Reg::Rdi, range.end());
  cpu.set(Reg::Rcx, 0);
}

void doNothing(Processor&, const Instruction&) {}

bool isWide(const decode::Decoded& decoded) { return decoded.info.operand_width >= 32; }
bool isWideAndAlone(const decode::Decoded& decoded) { return isWide(decoded) && decoded.operands().size() == 1; }
bool isRepeated(const decode::Decoded& decoded) { return decoded.has(ZYDIS_ATTRIB_HAS_REP); }

constexpr Semantics kIntegerSemantics[] = {
    {ZYDIS_MNEMONIC_ADD, binary<sum>, 3},
    {ZYDIS_MNEMONIC_SUB, binary<difference>, 3},
    {ZYDIS_MNEMONIC_AND, binary<logic<std::bit_and<>>>, 3},
    {ZYDIS_MNEMONIC_OR, binary<logic<std::bit_or<>>>, 3},
    {ZYDIS_MNEMONIC_XOR, binary<logic<std::bit_xor<>>>, 3},
    {ZYDIS_MNEMONIC_ANDN, binary<andNot>, 3},
    {ZYDIS_MNEMONIC_MUL, multiplyInFull<false>, 1, isWide},
    {ZYDIS_MNEMONIC_IMUL, multiplyInFull<true>, 1, isWideAndAlone},
    {ZYDIS_MNEMONIC_IMUL, binary<product>, 3},
    {ZYDIS_MNEMONIC_CMP, compare<difference>, 2},
    {ZYDIS_MNEMONIC_TEST, compare<logic<std::bit_and<>>>, 2},
    {ZYDIS_MNEMONIC_NEG, unary<negation>, 2},
    {ZYDIS_MNEMONIC_NOT, invert, 1},
    {ZYDIS_MNEMONIC_BSWAP, swapBytes, 1, isWide},
    {ZYDIS_MNEMONIC_LZCNT, unary<leadingZeros>, 2},
    {ZYDIS_MNEMONIC_TZCNT, unary<trailingZeros>, 2},
    {ZYDIS_MNEMONIC_POPCNT, unary<ones>, 2},
    {ZYDIS_MNEMONIC_BSF, scan<true>, 2},
    {ZYDIS_MNEMONIC_BSR, scan<false>, 2},
    {ZYDIS_MNEMONIC_SHL, shift<shiftLeft, kStatusFlags>, 3},
    {ZYDIS_MNEMONIC_SHR, shift<shiftRight, kStatusFlags>, 3},
    {ZYDIS_MNEMONIC_SAR, shift<shiftRightSigned, kStatusFlags>, 3},
    {ZYDIS_MNEMONIC_ROL, shift<rotateLeft, kCarry | kOverflow>, 3},
    {ZYDIS_MNEMONIC_ROR, shift<rotateRight, kCarry | kOverflow>, 3},
    {ZYDIS_MNEMONIC_SHLX, shift<shiftLeft, 0>, 3},
    {ZYDIS_MNEMONIC_SHRX, shift<shiftRight, 0>, 3},
    {ZYDIS_MNEMONIC_SARX, shift<shiftRightSigned, 0>, 3},
    {ZYDIS_MNEMONIC_RORX, shift<rotateRight, 0>, 3},
    {ZYDIS_MNEMONIC_DIV, divide, 1, isWide},
    {ZYDIS_MNEMONIC_IDIV, divideSigned, 1, isWide},
    {ZYDIS_MNEMONIC_CDQ, spreadSign<32>, 0},
    {ZYDIS_MNEMONIC_CQO, spreadSign<64>, 0},
    {ZYDIS_MNEMONIC_MOV, move, 2},
    {ZYDIS_MNEMONIC_MOVZX, move, 2},
    {ZYDIS_MNEMONIC_MOVSX, moveSigned, 2},
    {ZYDIS_MNEMONIC_MOVSXD, moveSigned, 2},
    {ZYDIS_MNEMONIC_CMOVO, moveIf, 2},
    {ZYDIS_MNEMONIC_SETO, setIf, 1},
    {ZYDIS_MNEMONIC_LEA, loadAddress, 2},
    {ZYDIS_MNEMONIC_XCHG, exchange, 2},
    {ZYDIS_MNEMONIC_STOSB, fillBytes, 0, isRepeated},
    {ZYDIS_MNEMONIC_MOVSB, copyBytes, 0, isRepeated},
    {ZYDIS_MNEMONIC_NOP, doNothing, 0},
};

}  // namespace

std::span<const Semantics> integerSemantics() { return kIntegerSemantics; }

}  // namespace spillway::stepper
