// What a call of the library or of another file leaves in the scratch registers may be copied, saved and computed with,
// as compilers do. It is a violation only once it decides something.

#include <algorithm>

#include "core/convention/checker.h"
#include "core/vm/system_calls.h"

namespace spillway::convention {
namespace {

constexpr uint8_t kKeptVectorBytes = sizeof(KeptBits);

/// All that a repeated instruction has passed over, from where a register was to where it is.
MemoryRange rangeBetween(uint64_t before, uint64_t after, uint64_t elementSize) {
  return after >= before ? MemoryRange{before, after - before} : MemoryRange{after + elementSize, before - after};
}

}  // namespace

// Our own code reads no leftover, and may know what the library keeps.
void Checker::leaveLeftovers(Spot site, Spot callee) {
  const RegisterSet results = atlas_->resultRegistersOf(at(callee));
  if (atlas_->libraryFunctionAt(at(callee)) != nullptr) leftovers_.clear(results);
  if (!atlas_->instructionAt(at(site)).isAssembly()) return;
  const Origin origin = {.function = callee, .cause = site};
  const amd64::Convention& convention = atlas_->convention();
  leftovers_.fill(convention.callerSaved(Cpu::V4, false) - results, 0, origin);
  leftovers_.fill(convention.calleeSaved & registersOf(RegisterClass::Vector), kKeptVectorBytes, origin);
  leftovers_.putInFlags(stepper::kStatusFlags, stepper::kStatusFlags, origin);
}

void Checker::followLeftovers(stepper::Processor& cpu, const stepper::Instruction& instruction) {
  const Effects& effects = *step_.instruction;
  if (effects.is == Effects::Is::SystemCall) checkSystemCall(cpu);
  if (effects.is == Effects::Is::ClearsUppers) {
    for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15) & leftovers_.registers())
      leftovers_.put({reg, sizeof(WideBits)}, leftovers_.in({reg, kKeptVectorBytes}));
  }
  if (!(effects.mentioned & leftovers_.registers()).empty()) {
    for (const MemoryOperand& operand : effects.memory) {
      check(operand.base, Decision::Address);
      check(operand.index, Decision::Address);
    }
  }
  if (effects.is == Effects::Is::Repeated) return check(Part{Reg::Rcx, sizeof(uint64_t)}, Decision::Branch);
  if (!readsLeftovers(cpu)) return clearOutputs(cpu);
  cpu.definedFlags |= effects.tested & leftovers_.flags();
  if (const std::optional<Origin> origin = prober_->follow(cpu, instruction, effects, leftovers_))
    accuse(*origin, Decision::Branch);
}

bool Checker::readsLeftovers(const stepper::Processor& cpu) const {
  const Effects& effects = *step_.instruction;
  if (effects.is == Effects::Is::SystemCall) return false;
  if ((effects.tested & leftovers_.flags()) != 0) return true;
  const auto isInRegister = [&](Part part) { return leftovers_.isIn(part); };
  if (!(effects.mentioned & leftovers_.registers()).empty() &&
      std::any_of(effects.inputs.begin(), effects.inputs.end(), isInRegister))
    return true;
  const auto isInMemory = [&](const MemoryOperand& operand) {
    return operand.reads && leftovers_.isIn(operand.rangeIn(cpu.registers, atlas_->layout()));
  };
  return leftovers_.hasAnyInMemory() && std::any_of(effects.memory.begin(), effects.memory.end(), isInMemory);
}

void Checker::clearOutputs(const stepper::Processor& cpu) {
  const Effects& effects = *step_.instruction;
  leftovers_.putInFlags(effects.changed, 0, {});
  if (!(effects.written & leftovers_.registers()).empty()) {
    for (const Part part : effects.outputs) leftovers_.clear(part);
  }
  if (!leftovers_.hasAnyInMemory()) return;
  for (const MemoryOperand& operand : effects.memory) {
    if (operand.writes) leftovers_.clear(operand.rangeIn(cpu.registers, atlas_->layout()));
  }
}

// `movs` has a source and a target, `stos` a target, `lods` a source; `cmps` and `scas` set the flags.
void Checker::followRepetition(const stepper::Processor& cpu) {
  const Effects& effects = *step_.instruction;
  if (cpu.get(Reg::Rcx) == step_.before(Reg::Rcx)) return;
  const Part accumulator = {Reg::Rax, effects.memory.front().size};
  MemoryRange source;
  MemoryRange target;
  for (const MemoryOperand& operand : effects.memory) {
    const MemoryRange range = rangeBetween(step_.before(operand.base.reg), cpu.get(operand.base.reg), operand.size);
    (operand.writes ? target : source) = range;
    if (operand.reads && step_.instruction->isAssembly()) noteRead(range, operand);
    if (effects.changed != 0) check(range, Decision::Branch);
  }
  if (effects.changed != 0) {
    if (effects.memory.size() == 1) check(accumulator, Decision::Branch);
    leftovers_.putInFlags(effects.changed, 0, {});
  } else if (target.size == 0) {
    leftovers_.clear(RegisterSet{Reg::Rax});
  } else if (source.size != 0) {
    leftovers_.copy(target, source.address);
  } else {
    leftovers_.clear(target);
    const Leftover element = leftovers_.in(accumulator);
    for (uint64_t done = 0; element.any() && done < target.size; done += accumulator.size)
      leftovers_.put(MemoryRange{target.address + done, accumulator.size}, element);
  }
}

void Checker::checkSystemCall(const stepper::Processor& cpu) {
  const auto number = static_cast<vm::SystemCall>(cpu.get(Reg::Rax));
  check(Part{Reg::Rax, sizeof(uint32_t)}, Decision::SystemCall);
  if (number != vm::SystemCall::Read && number != vm::SystemCall::Write)
    return check(Part{Reg::Rdi, 1}, Decision::SystemCall);
  check(Part{Reg::Rdi, sizeof(uint32_t)}, Decision::SystemCall);
  check(Part{Reg::Rsi, sizeof(uint64_t)}, Decision::SystemCall);
  check(Part{Reg::Rdx, sizeof(uint64_t)}, Decision::SystemCall);
  if (number == vm::SystemCall::Write) check(MemoryRange{cpu.get(Reg::Rsi), cpu.get(Reg::Rdx)}, Decision::Output);
}

// Within a file, or without stated types, a result is only a register like any other, and its user will tell.
void Checker::checkResult(const OpenCall& call) {
  const guest::Layout& layout = atlas_->layout();
  step_.decider = at(call.callee);
  if (call.returnAddress == layout.addressOf(RuntimeEntry::Compared))
    return check(Part{Reg::Rax, sizeof(int32_t)}, Decision::Result);
  const ValuePlace* result = call.returnAddress == layout.addressOf(RuntimeEntry::Exit) ? &result_ : nullptr;
  const CodeRecord* callee = call.isForeign ? atlas_->functionAt(at(call.callee)) : nullptr;
  if (callee != nullptr && callee->isAssembly && !callee->isUntyped) result = &callee->call.result;
  if (result == nullptr || result->reg == Reg::None || result->isAggregate) return;
  const auto size = static_cast<uint8_t>(result->isByAddress ? sizeof(uint64_t) : sizeOf(result->type));
  check(Part{result->reg, size}, Decision::Result);
}

void Checker::uses(Reg reg, size_t size) { check(Part{reg, static_cast<uint8_t>(size)}, Decision::Argument); }

void Checker::uses(MemoryRange bytes) { check(bytes, Decision::Argument); }

size_t Checker::mayReadAhead(MemoryRange bytes) const { return static_cast<size_t>(leftovers_.cleanPrefixOf(bytes)); }

// What has been accused is believed from then on, so that one fault is not found again in all that follows from it.
void Checker::check(Part part, Decision decision) {
  if (part.reg == Reg::None || !leftovers_.isIn(part)) return;
  accuse(leftovers_.in(part).origin, decision);
  leftovers_.clear(part);
}

void Checker::check(MemoryRange bytes, Decision decision) {
  const uint64_t clean = leftovers_.cleanPrefixOf(bytes);
  if (clean == bytes.size) return;
  accuse(leftovers_.in(MemoryRange{bytes.address + clean, 1}).origin, decision);
  leftovers_.clear(bytes);
}

void Checker::accuse(const Origin& origin, Decision decision) {
  const bool hasDecider =
      origin.rule == Rule::CallerSaved && (decision == Decision::Argument || decision == Decision::Result);
  report({.rule = origin.rule,
          .address = at(origin.reader),
          .function = at(origin.function),
          .cause = at(origin.cause),
          .sequel = hasDecider ? step_.decider : at(origin.sequel),
          .reg = origin.reg,
          .decision = decision,
          .isAtCall = origin.isAtCall});
}

}  // namespace spillway::convention
