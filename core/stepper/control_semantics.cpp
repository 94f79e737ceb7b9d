// Jumps, calls and the stack.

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
  if (image.metadata.mayMisbehave && !image.isEntryOfFunction(cpu.registers.rip)) cpu.calls.loseTrack();
}

void jump(Processor& cpu, const Instruction& in) {
  const uint64_t target = cpu.read(in, 0);
  if (mayGoTo(target, cpu)) cpu.registers.rip = target;
}

void jumpIf(Processor& cpu, const Instruction& in) {
  if (cpu.holds(in.condition)) cpu.registers.rip = in.immediate;
}

void call(Processor& cpu, const Instruction& in) {
  const uint64_t callee = cpu.read(in, 0);
  if (!mayGoTo(callee, cpu) || !cpu.push(in.end)) return;
  cpu.registers.rip = callee;
  if (cpu.memory.layout().entryAt(callee)) return;
  if (in.operands[0].is != Operand::Is::Immediate) return noteComputedCall(in.address, cpu);
  cpu.calls.push({in.address, callee, cpu.get(Reg::Rsp)});
}

void goBack(Processor& cpu, const Instruction&) {
  const uint64_t slot = cpu.get(Reg::Rsp);
  const std::optional<uint64_t> address = cpu.popFrom(slot);
  if (!address) return;
  if (!mayGoTo(*address, cpu)) return cpu.set(Reg::Rsp, slot);
  cpu.registers.rip = *address;
  const uint64_t site = cpu.calls.empty() ? 0 : cpu.calls[cpu.calls.size() - 1].site;
  cpu.calls.unwindTo(cpu.get(Reg::Rsp));
  // Where a forged return address leads, the code goes on as if it had been called.
  const bool isForged = *address - site > ZYDIS_MAX_INSTRUCTION_LENGTH && cpu.memory.image().metadata.mayMisbehave;
  if (isForged && cpu.memory.code().range().contains(*address)) noteComputedCall(site, cpu);
}

void push(Processor& cpu, const Instruction& in) { cpu.push(cpu.read(in, 0)); }

void pop(Processor& cpu, const Instruction& in) {
  if (const auto value = cpu.popFrom(cpu.get(Reg::Rsp))) cpu.write(in.operands[0], *value);
}

void leave(Processor& cpu, const Instruction&) {
  if (const auto value = cpu.popFrom(cpu.get(Reg::Rbp))) cpu.set(Reg::Rbp, *value);
}

bool isPlain(const decode::Decoded& decoded) {
  return !decoded.has(ZYDIS_ATTRIB_HAS_OPERANDSIZE) && decoded.info.meta.branch_type != ZYDIS_BRANCH_TYPE_FAR;
}

bool isPlainOnRegister(const decode::Decoded& decoded) {
  return isPlain(decoded) && decoded.operands()[0].type == ZYDIS_OPERAND_TYPE_REGISTER;
}

constexpr Semantics kControlSemantics[] = {
    {ZYDIS_MNEMONIC_JMP, jump, 1, isPlain},    {ZYDIS_MNEMONIC_JO, jumpIf, 1, isPlain},
    {ZYDIS_MNEMONIC_CALL, call, 1, isPlain},   {ZYDIS_MNEMONIC_RET, goBack, 0, isPlain},
    {ZYDIS_MNEMONIC_PUSH, push, 1, isPlain},   {ZYDIS_MNEMONIC_POP, pop, 1, isPlainOnRegister},
    {ZYDIS_MNEMONIC_LEAVE, leave, 0, isPlain},
};

}  // namespace

std::span<const Semantics> controlSemantics() { return kControlSemantics; }

}  // namespace spillway::stepper
