#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/convention/atlas.h"
#include "core/convention/calls.h"
#include "core/convention/leftovers.h"
#include "core/convention/prober.h"
#include "core/convention/red_zone.h"
#include "core/convention/stack_log.h"
#include "core/stepper/machine.h"

/// Holds a run of assembly to the calling convention, by watching the stepper. It trusts no directive and no table of
/// frames: all that it knows of a function is its file and its types.
namespace spillway::convention {

class Checker final : public stepper::Observer {
 public:
  Checker(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch);

  /// A byte's mark, if that was made in the call whose part of the stack it lies in now.
  std::optional<Mark> liveMarkAt(uint64_t address) const;
  const StackLog& stack() const { return log_; }
  const Leftovers& leftovers() const { return leftovers_; }
  uint64_t redZone() const { return redZone_.size(); }
  /// What the call with this return slot has found in a callee-saved register, if it has written that since.
  std::optional<KeptBits> displacedAt(uint64_t returnSlot, Reg reg) const {
    return calls_.empty() ? std::nullopt : calls_.displacedBy(calls_.holderOf(returnSlot).id, reg);
  }

  std::unique_ptr<Observer> clone() const override { return std::make_unique<Checker>(*this); }
  void beforeInstruction(stepper::Processor& cpu, const stepper::Instruction& instruction) override;
  void afterInstruction(const stepper::Processor& cpu) override;
  void beforeRuntime(const stepper::Processor& cpu) override;
  void afterRuntime(const stepper::Processor& cpu, const Service& service) override;
  std::span<const Violation> violations() const override { return violations_; }
  size_t bytesBeyond(const Observer& other) const override;

  void uses(Reg reg, size_t size) override;
  void uses(MemoryRange bytes) override;
  size_t mayReadAhead(MemoryRange bytes) const override;
  void writes(MemoryRange bytes) override { leftovers_.clear(bytes); }
  void copies(MemoryRange to, uint64_t from) override { leftovers_.copy(to, from); }

 private:
  using Decision = Violation::Decision;

  /// A loop that is broken in many places has said enough by then.
  static constexpr size_t kMostViolations = 100;

  /// The step that is under way.
  struct Step {
    uint64_t number = 0;
    uint64_t address = 0;  // of the latest instruction
    uint64_t end = 0;
    const KnownInstruction* instruction = nullptr;
    std::array<uint64_t, kGeneralRegisterCount> general{};  // before it
    uint64_t decider = 0;  // the library function that is being served, or the one whose result is checked

    uint64_t before(Reg reg) const { return general[numberOf(reg)]; }
    Spot spot() const { return spotAt(address); }
  };

  // checker.cpp
  uint64_t at(Spot spot) const { return addressOf(spot, atlas_->layout()); }
  void report(Violation violation);

  // check_calls.cpp: callee_saved, stack_pointer, return_address and alignment
  void enter(const OpenCall& call);
  void followCall(const stepper::Processor& cpu);
  void followJump(const stepper::Processor& cpu);
  void followReturn(const stepper::Processor& cpu);
  void followRuntime(const stepper::Processor& cpu, const Service& service);
  void leave(const stepper::Processor& cpu);
  void unwindTo(uint64_t rsp, const stepper::Processor& cpu);
  uint8_t checkAlignment(uint64_t rsp, uint64_t callee);
  void checkReturn(const stepper::Processor& cpu);
  void checkReturnAddress(const stepper::Processor& cpu);
  void checkKeptRegisters(const stepper::Processor& cpu);

  // check_leftovers.cpp: caller_saved
  void leaveLeftovers(Spot site, Spot callee);
  void followLeftovers(stepper::Processor& cpu, const stepper::Instruction& instruction);
  bool readsLeftovers(const stepper::Processor& cpu) const;
  void clearOutputs(const stepper::Processor& cpu);
  void followRepetition(const stepper::Processor& cpu);
  void checkSystemCall(const stepper::Processor& cpu);
  void checkResult(const OpenCall& call);
  void check(Part part, Decision decision);
  void check(MemoryRange bytes, Decision decision);
  void accuse(const Origin& origin, Decision decision);

  // check_stack.cpp: red_zone, and the stack's marks
  void noteRead(MemoryRange bytes, const MemoryOperand& operand);
  void checkReadBack(MemoryRange bytes);
  void noteWrite(MemoryRange bytes, Mark mark);
  void noteStore(const stepper::Processor& cpu);
  Mark markOfInstruction(const stepper::Processor& cpu) const;

  // Shared by the copies.
  std::shared_ptr<Atlas> atlas_;
  std::shared_ptr<Prober> prober_;

  ValuePlace result_;  // of the call from outside
  Step step_;
  OpenCalls calls_;
  Leftovers leftovers_;
  StackLog log_;
  RedZone redZone_;
  RegisterSet asAtEntry_;  // the argument registers that the innermost call has not changed
  RegisterSet withCanary_;
  std::vector<Violation> violations_;
};

/// A machine at the start of a call. It has a checker only if the program has assembly.
stepper::Machine startMachine(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch);

/// That of such a machine, or null.
inline const Checker* checkerOf(const stepper::Machine& machine) {
  return static_cast<const Checker*>(machine.observer());
}

}  // namespace spillway::convention
