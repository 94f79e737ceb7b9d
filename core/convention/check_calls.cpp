// What a call is owed when it is made, and what it owes when it returns.

#include <algorithm>
#include <bit>
#include <string_view>

#include "core/convention/checker.h"

namespace spillway::convention {
namespace {

constexpr uint64_t kSlotSize = sizeof(uint64_t);

bool endsTheRun(const LibrarySymbol* function) {
  constexpr std::string_view kNames[] = {"exit", "abort", "__assert_fail", "__stack_chk_fail"};
  return function != nullptr && std::find(std::begin(kNames), std::end(kNames), function->name) != std::end(kNames);
}

}  // namespace

void Checker::enter(const OpenCall& call) {
  calls_.push(call);
  asAtEntry_ = withCanary_ = {};
  for (const Reg reg : atlas_->convention().generalArguments) asAtEntry_.add(reg);
  for (const Reg reg : atlas_->convention().vectorArguments) asAtEntry_.add(reg);
}

void Checker::followCall(const stepper::Processor& cpu) {
  const uint64_t slot = cpu.get(Reg::Rsp);
  const uint64_t callee = cpu.registers.rip;
  const CodeRecord* caller = step_.instruction->function;
  const bool isForeign = caller != nullptr && atlas_->isForeign(callee, *caller);
  const uint8_t skew = isForeign ? checkAlignment(slot + kSlotSize, callee) : calls_.top().skew;
  // Calls whose return addresses are popped, and never returned to, must not pile up for ever.
  if (calls_.size() > log_.range().size / kSlotSize) unwindTo(slot + 1, cpu);
  if (!calls_.empty()) redZone_.noteCall(slot + kSlotSize, step_.spot(), calls_.top().id, log_);
  enter({.returnSlot = slot,
         .returnAddress = step_.end,
         .site = step_.spot(),
         .callee = spotAt(callee),
         .skew = skew,
         .isForeign = isForeign});
  noteWrite({slot, kSlotSize}, {.writer = step_.spot(), .is = Mark::Is::ReturnAddress});
}

/// Gives the skew of the callee's stack. A function that was handed a misaligned stack only passes the fault on.
uint8_t Checker::checkAlignment(uint64_t rsp, uint64_t callee) {
  const auto skew = static_cast<uint8_t>(rsp % kStackAlignment);
  if (skew != 0 && skew != calls_.top().skew && step_.instruction->isAssembly())
    report({.rule = Rule::Alignment,
            .function = callee,
            .cause = at(calls_.top().lastMove),
            .distance = skew,
            .isAtCall = step_.instruction->is == Effects::Is::Call});
  return skew;
}

// A jump may be a return, a `longjmp` or a tail call. Only assembly can be ready for a `longjmp`: to other code it is a
// return that passes over a caller.
void Checker::followJump(const stepper::Processor& cpu) {
  const KnownInstruction& jump = *step_.instruction;
  const uint64_t target = cpu.registers.rip;
  const uint64_t rsp = cpu.get(Reg::Rsp);
  if (jump.isIndirect && rsp > calls_.top().returnSlot) {
    const CodeRecord* owner = atlas_->functionAt(target);
    const bool leavesAssembly =
        owner != nullptr ? !owner->isAssembly : target == atlas_->layout().addressOf(RuntimeEntry::Exit);
    if (target == calls_.top().returnAddress) {
      checkKeptRegisters(cpu);
    } else if (leavesAssembly && calls_.size() > 1) {
      checkReturn(cpu);
    }
    if (target == calls_.top().returnAddress || calls_.size() > 1) return unwindTo(rsp, cpu);
  }
  const KnownInstruction& next = atlas_->instructionAt(target);
  if (next.function == jump.function || jump.function == nullptr || !atlas_->isForeign(target, *jump.function)) return;
  // Code that is not assembly will return with what it is handed, and the fault is here.
  const bool returns = !next.isAssembly() && !endsTheRun(atlas_->libraryFunctionAt(target));
  if (returns) checkReturn(cpu);
  OpenCall& call = calls_.ownTop();
  if (!returns || rsp == call.returnSlot) call.skew = checkAlignment(rsp + kSlotSize, target);
  call.tailSite = step_.spot();
  call.tailCallee = spotAt(target);
}

void Checker::checkReturn(const stepper::Processor& cpu) {
  const OpenCall& call = calls_.top();
  const uint64_t rsp = cpu.get(Reg::Rsp);
  if (rsp == call.returnSlot) checkReturnAddress(cpu);
  if (!step_.instruction->isAssembly()) return;
  if (rsp == call.returnSlot) return checkKeptRegisters(cpu);
  const std::optional<Mark> top = rsp < call.returnSlot ? liveMarkAt(rsp) : std::nullopt;
  report({.rule = Rule::StackPointer,
          .function = at(call.callee),
          .cause = at(call.lastMove),
          .sequel = top ? at(top->writer) : 0,
          .distance = static_cast<int64_t>(rsp - call.returnSlot)});
}

void Checker::checkReturnAddress(const stepper::Processor& cpu) {
  const OpenCall& call = calls_.top();
  const uint64_t difference = cpu.memory.word(call.returnSlot) ^ call.returnAddress;
  if (difference == 0) return;
  const Mark changed = log_.at(call.returnSlot + std::countr_zero(difference) / 8);
  report({.rule = Rule::ReturnAddress, .function = at(call.callee), .cause = at(changed.writer)});
}

void Checker::checkKeptRegisters(const stepper::Processor& cpu) {
  for (const Change& change : calls_.unrestored(cpu.registers)) {
    report({.rule = Rule::CalleeSaved,
            .function = at(calls_.top().callee),
            .cause = at(change.first),
            .sequel = change.last == change.first ? 0 : at(change.last),
            .reg = change.reg});
  }
}

// A `ret` that finds rsp too low is only a jump, unless it still gets home.
void Checker::followReturn(const stepper::Processor& cpu) {
  const uint64_t slot = step_.before(Reg::Rsp);
  if (slot == calls_.top().returnSlot || cpu.registers.rip == calls_.top().returnAddress) return leave(cpu);
  unwindTo(slot + 1, cpu);
}

// The runtime ends just the call that it serves, but for a comparison that has jumped to it, or in a throw.
void Checker::followRuntime(const stepper::Processor& cpu, const Service& service) {
  const uint64_t rsp = cpu.get(Reg::Rsp);
  const uint64_t compared = atlas_->layout().addressOf(RuntimeEntry::Compared);
  const uint64_t lowestOpen = service.hasCalled ? rsp + 1 : rsp;
  for (bool goesOn = true; goesOn && !calls_.empty() && calls_.top().returnSlot < lowestOpen;) {
    goesOn = service.isInterpreting || calls_.top().returnAddress == compared;
    leave(cpu);
  }
  if (!service.hasCalled || calls_.empty()) return;
  redZone_.noteCall(rsp + kSlotSize, calls_.top().site, calls_.top().id, log_);
  enter({.returnSlot = rsp,
         .returnAddress = cpu.memory.word(rsp),
         .callee = spotAt(cpu.registers.rip),
         .skew = static_cast<uint8_t>((rsp + kSlotSize) % kStackAlignment)});
  noteWrite({rsp, kSlotSize}, {.is = Mark::Is::ReturnAddress});
  const std::span<const Reg> arguments = atlas_->convention().generalArguments;
  leftovers_.clear(RegisterSet{arguments[0], arguments[1]});
}

void Checker::unwindTo(uint64_t rsp, const stepper::Processor& cpu) {
  while (!calls_.empty() && calls_.top().returnSlot < rsp) leave(cpu);
}

void Checker::leave(const stepper::Processor& cpu) {
  const OpenCall call = calls_.pop(cpu.registers);
  redZone_.noteReturn(call.returnSlot + kSlotSize, call.id);
  asAtEntry_ = withCanary_ = {};
  // To read what is left of a frame is another fault than these.
  const MemoryRange stack = log_.range();
  if (leftovers_.hasAnyInMemory() && stack.contains(call.returnSlot))
    leftovers_.forget({stack.address, call.returnSlot - stack.address});
  if (call.tailSite != Spot::None) leaveLeftovers(call.tailSite, call.tailCallee);
  if (cpu.registers.rip == call.returnAddress) checkResult(call);
  if (call.isForeign) leaveLeftovers(call.site, call.callee);
}

}  // namespace spillway::convention
