// Moves among the general registers and memory, and what does nothing that one thread could see.

#include "core/base/bits.h"
#include "core/stepper/processor.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

void move(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], cpu.read(in, 1)); }

void moveSigned(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], signExtend(cpu.read(in, 1), in.operands[1].width));
}

// Of 32 bits, even the move that is not made clears the upper half.
void moveIf(Processor& cpu, const Instruction& in) {
  const bool moves = cpu.holds(in.variant);
  if (moves || in.operands[0].width == 32) cpu.write(in.operands[0], cpu.read(in, moves ? 1 : 0));
}

void setIf(Processor& cpu, const Instruction& in) { cpu.write(in.operands[0], cpu.holds(in.variant) ? 1 : 0); }

void loadAddress(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], zeroExtend(cpu.offsetOf(in.access), in.access.isNarrow ? 32 : 64));
}

void exchange(Processor& cpu, const Instruction& in) {
  const uint64_t first = cpu.read(in, 0);
  cpu.write(in.operands[0], cpu.read(in, 1));
  cpu.write(in.operands[1], first);
}

void widenAccumulator(Processor& cpu, const Instruction& in) {
  cpu.write(partOf(Reg::Rax, in.width), signExtend(cpu.get(Reg::Rax), in.width / 2));
}

void moveSwapped(Processor& cpu, const Instruction& in) {
  cpu.write(in.operands[0], __builtin_bswap64(cpu.read(in, 1)) >> (64 - in.operands[0].width));
}

void swapBytes(Processor& cpu, const Instruction& in) {
  if (in.width == 16) return cpu.raise(Exception::UndefinedResult);
  moveSwapped(cpu, in);
}

void lookUpByte(Processor& cpu, const Instruction& in) {
  const Operand al = partOf(Reg::Rax, 8);
  if (const auto byte = cpu.load(cpu.addressAt(cpu.get(Reg::Rbx) + cpu.read(al), in.access), 1)) cpu.write(al, *byte);
}

void doNothing(Processor&, const Instruction&) {}

constexpr Semantics kMoveSemantics[] = {
    {ZYDIS_MNEMONIC_MOV, move, 2},
    {ZYDIS_MNEMONIC_MOVZX, move, 2},
    {ZYDIS_MNEMONIC_MOVSX, moveSigned, 2},
    {ZYDIS_MNEMONIC_MOVSXD, moveSigned, 2},
    {ZYDIS_MNEMONIC_LEA, loadAddress, 2},
    {ZYDIS_MNEMONIC_CMOVO, moveIf, 2},
    {ZYDIS_MNEMONIC_SETO, setIf, 1},
    {ZYDIS_MNEMONIC_XCHG, exchange, 2},
    {ZYDIS_MNEMONIC_CBW, widenAccumulator, 0},
    {ZYDIS_MNEMONIC_CWDE, widenAccumulator, 0},
    {ZYDIS_MNEMONIC_CDQE, widenAccumulator, 0},
    {ZYDIS_MNEMONIC_BSWAP, swapBytes, 2},
    {ZYDIS_MNEMONIC_MOVBE, moveSwapped, 2},
    {ZYDIS_MNEMONIC_MOVNTI, move, 2},
    {ZYDIS_MNEMONIC_XLAT, lookUpByte, 0},
    {ZYDIS_MNEMONIC_NOP, doNothing, 0},
    {ZYDIS_MNEMONIC_ENDBR64, doNothing, 0},
    {ZYDIS_MNEMONIC_ENDBR32, doNothing, 0},
    {ZYDIS_MNEMONIC_PAUSE, doNothing, 0},
    {ZYDIS_MNEMONIC_LFENCE, doNothing, 0},
    {ZYDIS_MNEMONIC_SFENCE, doNothing, 0},
    {ZYDIS_MNEMONIC_MFENCE, doNothing, 0},
    // It loads its operand, and so faults as a load does.
    {ZYDIS_MNEMONIC_CLFLUSH, doNothing, 1},
    {ZYDIS_MNEMONIC_PREFETCH, doNothing, 0},
    {ZYDIS_MNEMONIC_PREFETCHW, doNothing, 0},
    {ZYDIS_MNEMONIC_PREFETCHNTA, doNothing, 0},
    {ZYDIS_MNEMONIC_PREFETCHT0, doNothing, 0},
    {ZYDIS_MNEMONIC_PREFETCHT1, doNothing, 0},
    {ZYDIS_MNEMONIC_PREFETCHT2, doNothing, 0},
};

}  // namespace

std::span<const Semantics> moveSemantics() { return kMoveSemantics; }

}  // namespace spillway::stepper
