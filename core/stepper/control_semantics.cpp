// Jumps, calls and the stack.

#include <optional>

#include "core/base/bits.h"
#include "core/stepper/processor.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// A CPU never arrives at an address that is not canonical: the jump itself faults.
bool mayGoTo(uint64_t target, Processor& cpu) {
  if (!isCanonical(target)) cpu.raise(Exception::NotCode, target);
  return isCanonical(target);
}

/// Notes a call that has just arrived by an address that the program computed, and so may be anywhere.
void noteComputedCall(uint64_t site, Processor& cpu) {
  cpu.calls.push({site, cpu.registers.rip, cpu.get(Reg::Rsp)});
  const guest::Image& image = cpu.memory.image();
  if (!image.metadata.mayMisbehave || image.isEntryOfFunction(cpu.registers.rip)) return;
  // Assembly has no table of its frame that an entry at another place would make untrue.
  const CodeRecord* function = image.recordAt(cpu.registers.rip);
  if (function == nullptr || !function->isAssembly) cpu.calls.loseTrack();
}

void jump(Processor& cpu, const Instruction& in) {
  const uint64_t target = cpu.read(in, 0);
  if (mayGoTo(target, cpu)) cpu.registers.rip = target;
}

void jumpIf(Processor& cpu, const Instruction& in) {
  if (cpu.holds(in.variant)) cpu.registers.rip = in.immediate;
}

Operand counterOf(const Instruction& in) { return partOf(Reg::Rcx, in.access.isNarrow ? 32 : 64); }

void jumpIfNoCount(Processor& cpu, const Instruction& in) {
  if (cpu.read(counterOf(in)) == 0) cpu.registers.rip = in.immediate;
}

enum LoopWhile : uint8_t { Counting, Equal, Unequal };

void countAndLoop(Processor& cpu, const Instruction& in) {
  const Operand counter = counterOf(in);
  cpu.write(counter, cpu.read(counter) - 1);
  const bool mayGoOn = in.variant == Counting || cpu.has(kZero) == (in.variant == Equal);
  if (mayGoOn && cpu.read(counter) != 0) cpu.registers.rip = in.immediate;
}

void call(Processor& cpu, const Instruction& in) {
  const uint64_t callee = cpu.read(in, 0);
  if (!mayGoTo(callee, cpu) || !cpu.push(in.end)) return;
  cpu.registers.rip = callee;
  if (cpu.memory.layout().entryAt(callee)) return;
  if (in.operands[0].is != Operand::Is::Immediate) return noteComputedCall(in.address, cpu);
  // To call the next instruction is a way to read rip.
  if (callee == in.end && !cpu.memory.image().isEntryOfFunction(callee)) return;
  cpu.calls.push({in.address, callee, cpu.get(Reg::Rsp)});
}

/// The call that a return address at `slot` should lead back to, or 0. Those beneath it will never return.
uint64_t siteOfCallAt(uint64_t slot, CallStack& calls) {
  calls.unwindTo(slot);
  return calls.empty() ? 0 : calls[calls.size() - 1].site;
}

/// The immediate, if there is one, is how many more bytes it drops.
void goBack(Processor& cpu, const Instruction& in) {
  const uint64_t slot = cpu.get(Reg::Rsp);
  const std::optional<uint64_t> address = cpu.popFrom(slot);
  if (!address) return;
  if (!mayGoTo(*address, cpu)) return cpu.set(Reg::Rsp, slot);
  cpu.registers.rip = *address;
  const uint64_t site = cpu.memory.image().metadata.mayMisbehave ? siteOfCallAt(slot, cpu.calls) : *address;
  cpu.calls.unwindTo(cpu.get(Reg::Rsp));
  cpu.set(Reg::Rsp, cpu.get(Reg::Rsp) + in.immediate);
  // Where a forged return address leads, the code goes on as if it had been called.
  const bool isForged = *address - site > ZYDIS_MAX_INSTRUCTION_LENGTH;
  if (isForged && cpu.memory.code().range().contains(*address)) noteComputedCall(site, cpu);
}

void callSystem(Processor& cpu, const Instruction&) { cpu.raise(Exception::SystemCall); }

void push(Processor& cpu, const Instruction& in) { cpu.push(cpu.read(in, 0)); }

void pop(Processor& cpu, const Instruction& in) {
  if (const auto value = cpu.popFrom(cpu.get(Reg::Rsp))) cpu.write(in.operands[0], *value);
}

// Those two are a large share of all steps. The rest may also move 16 bits.

bool pushOfWidth(Processor& cpu, const Instruction& in, uint64_t value) {
  const uint64_t address = cpu.get(Reg::Rsp) - in.width / 8;
  if (!cpu.store(address, in.width / 8, value)) return false;
  cpu.set(Reg::Rsp, address);
  return true;
}

void popOfWidth(Processor& cpu, uint64_t address, const Operand& destination) {
  const std::optional<uint64_t> value = cpu.load(address, destination.size);
  if (!value) return;
  cpu.set(Reg::Rsp, address + destination.size);
  cpu.write(destination, *value);
}

void pushNarrow(Processor& cpu, const Instruction& in) { pushOfWidth(cpu, in, cpu.read(in, 0)); }
void popNarrow(Processor& cpu, const Instruction& in) { popOfWidth(cpu, cpu.get(Reg::Rsp), in.operands[0]); }
void pushFlags(Processor& cpu, const Instruction& in) { pushOfWidth(cpu, in, cpu.registers.flags); }

// A program can change four flags more. Two of those do nothing, and the stepper has no place for the others.
void popFlags(Processor& cpu, const Instruction& in) {
  constexpr Flags kNestedTaskAndId = 1U << 14 | 1U << 21;
  constexpr Flags kTrapAndAlignmentCheck = 1U << 8 | 1U << 18;
  const std::optional<uint64_t> value = cpu.load(cpu.get(Reg::Rsp), in.width / 8);
  if (!value) return;
  if ((*value & kTrapAndAlignmentCheck) != 0) return cpu.raise(Exception::UnknownInstruction);
  cpu.set(Reg::Rsp, cpu.get(Reg::Rsp) + in.width / 8);
  const uint64_t others = zeroExtend(kNestedTaskAndId, in.width);
  cpu.registers.flags = (cpu.registers.flags & ~others) | (*value & others);
  cpu.setFlags(static_cast<Flags>(*value), kStatusFlags | kDirection);
}

/// The variant is the depth of a nested procedure, whose frame starts with the addresses of those around it.
void enter(Processor& cpu, const Instruction& in) {
  const size_t size = in.width / 8;
  const size_t depth = in.variant % 32;
  if (!pushOfWidth(cpu, in, cpu.get(Reg::Rbp))) return;
  const uint64_t frame = cpu.get(Reg::Rsp);
  for (size_t level = 1; level <= depth; ++level) {
    const std::optional<uint64_t> link = level == depth ? frame : cpu.load(cpu.get(Reg::Rbp) - level * size, size);
    if (!link || !pushOfWidth(cpu, in, *link)) return;
  }
  const uint64_t bottom = cpu.get(Reg::Rsp) - zeroExtend(in.immediate, 16);
  if (!cpu.memory.isWritable({bottom, size})) return cpu.raise(Exception::StrayWrite, bottom);
  cpu.write(partOf(Reg::Rbp, in.width), frame);
  cpu.set(Reg::Rsp, bottom);
}

void leave(Processor& cpu, const Instruction& in) { popOfWidth(cpu, cpu.get(Reg::Rbp), partOf(Reg::Rbp, in.width)); }

bool movesSixteenBits(const decode::Decoded& decoded) { return decoded.info.operand_width == 16; }

// Intel and AMD differ on what the prefix 66 does to a branch, unless REX.W overrules it.
bool isPlain(const decode::Decoded& decoded) {
  const bool isNarrowed = decoded.has(ZYDIS_ATTRIB_HAS_OPERANDSIZE) && decoded.info.raw.rex.W == 0;
  return !isNarrowed && decoded.info.meta.branch_type != ZYDIS_BRANCH_TYPE_FAR;
}

bool isPlainWithImmediate(const decode::Decoded& decoded) { return isPlain(decoded) && hasImmediate(decoded); }

constexpr Semantics kControlSemantics[] = {
    {ZYDIS_MNEMONIC_JMP, jump, 1, 0, isPlain},
    {ZYDIS_MNEMONIC_JO, jumpIf, 1, 0, isPlain},
    {ZYDIS_MNEMONIC_JRCXZ, jumpIfNoCount, 1, 0, isPlain},
    {ZYDIS_MNEMONIC_JECXZ, jumpIfNoCount, 1, 0, isPlain},
    {ZYDIS_MNEMONIC_LOOP, countAndLoop, 1, Counting, isPlain},
    {ZYDIS_MNEMONIC_LOOPE, countAndLoop, 1, Equal, isPlain},
    {ZYDIS_MNEMONIC_LOOPNE, countAndLoop, 1, Unequal, isPlain},
    {ZYDIS_MNEMONIC_CALL, call, 1, 0, isPlain},
    {ZYDIS_MNEMONIC_RET, goBack, 1, 0, isPlainWithImmediate},
    {ZYDIS_MNEMONIC_RET, goBack, 0, 0, isPlain},
    {ZYDIS_MNEMONIC_SYSCALL, callSystem, 0},
    {ZYDIS_MNEMONIC_PUSH, pushNarrow, 1, 0, movesSixteenBits},
    {ZYDIS_MNEMONIC_PUSH, push, 1},
    {ZYDIS_MNEMONIC_POP, popNarrow, 1, 0, movesSixteenBits},
    {ZYDIS_MNEMONIC_POP, pop, 1},
    {ZYDIS_MNEMONIC_PUSHF, pushFlags, 0},
    {ZYDIS_MNEMONIC_PUSHFQ, pushFlags, 0},
    {ZYDIS_MNEMONIC_POPF, popFlags, 0},
    {ZYDIS_MNEMONIC_POPFQ, popFlags, 0},
    {ZYDIS_MNEMONIC_ENTER, enter, 0},
    {ZYDIS_MNEMONIC_LEAVE, leave, 0},
};

}  // namespace

std::span<const Semantics> controlSemantics() { return kControlSemantics; }

}  // namespace spillway::stepper
