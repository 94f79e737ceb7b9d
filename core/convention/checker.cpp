#include "core/convention/checker.h"

#include <algorithm>

namespace spillway::convention {

stepper::Machine startMachine(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch) {
  return {image, launch, image->metadata.hasAssembly ? std::make_unique<Checker>(image, launch) : nullptr};
}

Checker::Checker(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch)
    : atlas_(std::make_shared<Atlas>(image)),
      prober_(std::make_shared<Prober>(image)),
      result_(launch.result),
      log_(image->stack()),
      redZone_(atlas_->redZone()) {
  step_.instruction = &atlas_->instructionAt(0);
  enter({.returnSlot = launch.registers[Reg::Rsp],
         .returnAddress = launch.stack.empty() ? 0 : launch.stack.front(),
         .callee = spotAt(launch.registers.rip)});
}

void Checker::beforeInstruction(stepper::Processor& cpu, const stepper::Instruction& instruction) {
  const KnownInstruction& known = atlas_->instructionAt(instruction.address);
  step_ = {cpu.steps, instruction.address, instruction.end, &known, cpu.registers.general};
  cpu.work += redZone_.takeEffort();
  // Where a forged address has led beyond the outermost call, no convention is left to keep.
  if (calls_.empty()) return;
  if (known.is == Effects::Is::Return) return checkReturn(cpu);
  if (known.isAssembly()) {
    for (const Reg reg : known.written & atlas_->convention().calleeSaved)
      calls_.noteWrite(reg, step_.spot(), cpu.registers);
    for (const MemoryOperand& operand : known.memory) {
      if (operand.reads && known.is != Effects::Is::Repeated)
        noteRead(operand.rangeIn(cpu.registers, atlas_->layout()), operand);
    }
  }
  followLeftovers(cpu, instruction);
}

void Checker::afterInstruction(const stepper::Processor& cpu) {
  if (calls_.empty()) return;
  const KnownInstruction& known = *step_.instruction;
  if (known.is == Effects::Is::Return) return followReturn(cpu);
  if (known.is == Effects::Is::Call && cpu.registers.rip != step_.end) return followCall(cpu);
  if (known.is == Effects::Is::Jump) return followJump(cpu);
  if (known.is == Effects::Is::Repeated) followRepetition(cpu);
  if (cpu.lastWrite.step == cpu.steps) noteStore(cpu);
  asAtEntry_ = asAtEntry_ - known.written;
  withCanary_ = known.loadsCanary ? known.written : withCanary_ - known.written;
  if (cpu.get(Reg::Rsp) != step_.before(Reg::Rsp)) calls_.ownTop().lastMove = step_.spot();
  redZone_.noteRsp(cpu.get(Reg::Rsp), step_.spot());
}

void Checker::beforeRuntime(const stepper::Processor& cpu) {
  step_.number = cpu.steps - 1;
  const std::optional<RuntimeEntry> entry = atlas_->layout().entryAt(cpu.registers.rip);
  step_.decider = entry == RuntimeEntry::Library ? cpu.registers.rip : 0;
  if (entry == RuntimeEntry::Compared && !calls_.empty())
    step_.decider = at(calls_.top().tailCallee != Spot::None ? calls_.top().tailCallee : calls_.top().callee);
  if (entry == RuntimeEntry::PrintInteger) check(Part{kRuntimeArgument, sizeof(int64_t)}, Decision::Output);
  if (entry == RuntimeEntry::PrintSingle) check(Part{kRuntimeFloatArgument, sizeof(float)}, Decision::Output);
  if (entry == RuntimeEntry::PrintDouble) check(Part{kRuntimeFloatArgument, sizeof(double)}, Decision::Output);
}

// The library has told of its writes as it made them. The interpreter's values are not followed.
void Checker::afterRuntime(const stepper::Processor& cpu, const Service& service) {
  if (calls_.empty()) return;
  const OpenCall& call = calls_.top();
  const bool isLibrary = step_.decider != 0;
  const Spot site = !isLibrary ? step_.spot() : call.tailSite != Spot::None ? call.tailSite : call.site;
  for (const MemoryRange range : service.written) {
    if (!isLibrary) leftovers_.clear(range);
    noteWrite(range, {.writer = service.isInterpreting ? Spot::None : site, .is = Mark::Is::Runtime});
  }
  leftovers_.clear(service.isInterpreting ? registersAt(Cpu::V4) : cpu.written);
  if (step_.instruction->is == Effects::Is::SystemCall) {
    asAtEntry_ = asAtEntry_ - step_.instruction->written;
  } else {
    followRuntime(cpu, service);
  }
}

void Checker::report(Violation violation) {
  violation.step = step_.number;
  if (violation.address == 0) violation.address = step_.address;
  const auto isAtSamePlace = [&](const Violation& other) {
    return other.rule == violation.rule && other.address == violation.address && other.reg == violation.reg;
  };
  if (violations_.size() < kMostViolations && std::none_of(violations_.begin(), violations_.end(), isAtSamePlace))
    violations_.push_back(violation);
}

size_t Checker::bytesBeyond(const Observer& other) const {
  const auto& twin = static_cast<const Checker&>(other);
  return sizeof(Checker) + sizeof(Violation) * violations_.size() + calls_.bytesBeyond(twin.calls_) +
         leftovers_.bytesBeyond(twin.leftovers_) + log_.bytesBeyond(twin.log_) + redZone_.bytesBeyond(twin.redZone_);
}

}  // namespace spillway::convention
