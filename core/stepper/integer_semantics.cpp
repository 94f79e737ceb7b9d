// Sums, logic and comparisons on the general registers, and what changes only flags.

#include <functional>

#include "core/base/bits.h"
#include "core/stepper/computed.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

Computed negation(uint64_t a, unsigned width) { return difference(0, a, width); }

template <class Operation>
Computed logic(uint64_t a, uint64_t b, unsigned width) {
  const uint64_t value = Operation()(a, b);
  return {value, flagsOf(value, width), kStatusFlags & ~kAdjust};
}

template <auto Compute>
void compare(Processor& cpu, const Instruction& in) {
  const Computed result = Compute(cpu.read(in, 0), cpu.read(in, 1), in.operands[0].width);
  cpu.setFlags(result.flags, result.defined);
}

void invert(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], ~cpu.read(in, 0)); }

template <auto Compute>
void throughCarry(Processor& cpu, const Instruction& in) {
  commit(cpu, in.operands[0], Compute(cpu.read(in, 1), cpu.read(in, 2), cpu.has(kCarry), in.operands[0].width));
}

/// `adcx` and `adox` each carry through one flag, and keep all the others.
template <Flags Through>
void addThrough(Processor& cpu, const Instruction& in) {
  const Computed result = sumWith(cpu.read(in, 1), cpu.read(in, 2), cpu.has(Through), in.operands[0].width);
  cpu.write(in.operands[0], result.value);
  cpu.setFlags(flagIf((result.flags & kCarry) != 0, Through), Through, 0);
}

/// `inc` and `dec` keep the carry.
template <auto Compute>
void byOne(Processor& cpu, const Instruction& in) {
  const Computed result = Compute(cpu.read(in, 0), 1, in.operands[0].width);
  cpu.write(in.operands[0], result.value);
  cpu.setFlags(result.flags, kStatusFlags & ~kCarry, 0);
}

void exchangeAndAdd(Processor& cpu, const Instruction& in) {
  const uint64_t old = cpu.read(in, 0);
  const Computed result = sum(old, cpu.read(in, 1), in.operands[0].width);
  cpu.write(in.operands[1], old);
  commit(cpu, in.operands[0], result);
}

// Only one of the two registers is written, so the other keeps its upper half.
void compareAndExchange(Processor& cpu, const Instruction& in) {
  const Operand accumulator = partOf(Reg::Rax, in.operands[0].width);
  const uint64_t found = cpu.read(in, 0);
  cpu.setFlags(difference(cpu.read(accumulator), found, accumulator.width).flags);
  if (cpu.has(kZero)) return cpu.write(in.operands[0], cpu.read(in, 1));
  cpu.write(accumulator, found);
}

/// It expects rdx:rax, and then stores rcx:rbx; or the lower halves of these.
void compareAndExchangePair(Processor& cpu, const Instruction& in) {
  const unsigned width = in.operands[0].width / 2;
  const auto pair = [&](Reg high, Reg low) -> guest::VectorBits {
    if (width == 64) return {cpu.get(low), cpu.get(high)};
    return {cpu.get(high) << 32 | zeroExtend(cpu.get(low), 32)};
  };
  const guest::VectorBits& bits = cpu.readVector(in.operands[0]);
  const guest::VectorBits found = {bits[0], width == 64 ? bits[1] : 0};
  cpu.setFlags(flagIf(found == pair(Reg::Rdx, Reg::Rax), kZero), kZero, 0);
  if (cpu.has(kZero)) return cpu.writeVector(in, pair(Reg::Rcx, Reg::Rbx));
  cpu.set(Reg::Rax, zeroExtend(found[0], width));
  cpu.set(Reg::Rdx, width == 64 ? found[1] : found[0] >> 32);
}

/// The variant is the flag's new value.
template <Flags Flag>
void assignFlag(Processor& cpu, const Instruction& in) {
  cpu.setFlags(flagIf(in.variant != 0, Flag), Flag, 0);
}

void invertCarry(Processor& cpu, const Instruction&) { cpu.setFlags(flagIf(!cpu.has(kCarry), kCarry), kCarry, 0); }

void copyFlagsToAh(Processor& cpu, const Instruction&) { cpu.write(kAh, cpu.registers.flags); }

void copyAhToFlags(Processor& cpu, const Instruction&) {
  cpu.setFlags(static_cast<Flags>(cpu.read(kAh)), kStatusFlags & ~kOverflow, 0);
}

constexpr Semantics kIntegerSemantics[] = {
    {ZYDIS_MNEMONIC_ADD, binary<sum>, 3},
    {ZYDIS_MNEMONIC_SUB, binary<difference>, 3},
    {ZYDIS_MNEMONIC_CMP, compare<difference>, 2},
    {ZYDIS_MNEMONIC_TEST, compare<logic<std::bit_and<>>>, 2},
    {ZYDIS_MNEMONIC_AND, binary<logic<std::bit_and<>>>, 3},
    {ZYDIS_MNEMONIC_OR, binary<logic<std::bit_or<>>>, 3},
    {ZYDIS_MNEMONIC_XOR, binary<logic<std::bit_xor<>>>, 3},
    {ZYDIS_MNEMONIC_NEG, unary<negation>, 2},
    {ZYDIS_MNEMONIC_NOT, invert, 1},
    {ZYDIS_MNEMONIC_INC, byOne<sum>, 1},
    {ZYDIS_MNEMONIC_DEC, byOne<difference>, 1},
    {ZYDIS_MNEMONIC_ADC, throughCarry<sumWith>, 3},
    {ZYDIS_MNEMONIC_SBB, throughCarry<differenceWith>, 3},
    {ZYDIS_MNEMONIC_ADCX, addThrough<kCarry>, 3},
    {ZYDIS_MNEMONIC_ADOX, addThrough<kOverflow>, 3},
    {ZYDIS_MNEMONIC_XADD, exchangeAndAdd, 2},
    {ZYDIS_MNEMONIC_CMPXCHG, compareAndExchange, 2},
    {ZYDIS_MNEMONIC_CMPXCHG8B, compareAndExchangePair, 1},
    {ZYDIS_MNEMONIC_CMPXCHG16B, compareAndExchangePair, 1},
    {ZYDIS_MNEMONIC_CLC, assignFlag<kCarry>, 0, 0},
    {ZYDIS_MNEMONIC_STC, assignFlag<kCarry>, 0, 1},
    {ZYDIS_MNEMONIC_CMC, invertCarry, 0},
    {ZYDIS_MNEMONIC_CLD, assignFlag<kDirection>, 0, 0},
    {ZYDIS_MNEMONIC_STD, assignFlag<kDirection>, 0, 1},
    {ZYDIS_MNEMONIC_LAHF, copyFlagsToAh, 0},
    {ZYDIS_MNEMONIC_SAHF, copyAhToFlags, 0},
};

}  // namespace

std::span<const Semantics> integerSemantics() { return kIntegerSemantics; }

}  // namespace spillway::stepper
