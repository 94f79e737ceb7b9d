#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/stepper/observer.h"
#include "core/stepper/processor.h"
#include "core/vm/vm.h"

/// An AMD64 processor in software. It executes what Zydis decodes, and knows nothing of the compiler.
namespace spillway::stepper {

/// Bytes that are added to the code, or take the place of some.
struct CodeChange {
  uint64_t step;  // the count of steps from which on they are there
  uint64_t address;
  std::vector<uint8_t> bytes;
};

/// One run of compiled code. A copy is cheap, and goes on by itself from the same state; keep copies in one thread.
///
/// A step is one instruction, with all that the runtime does if it is called, and every round of a `rep`. The step
/// that traps or faults counts, and leaves rip at its instruction. After a deoptimisation, a step is one statement of
/// the interpreter's, or one frame that a throw leaves.
class Machine {
 public:
  Machine(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
          std::unique_ptr<Observer> observer = nullptr);

  /// Runs until the end, until `steps()` is `lastStep`, or until the fuel is spent. A step takes one unit, and one
  /// that moves many bytes takes more, so that fuel bounds time.
  void run(uint64_t fuel, uint64_t lastStep = UINT64_MAX);

  /// Takes one step, unless the run is over.
  void step() { run(1); }

  /// Makes a change at its step, which may be the present one. Copies that are made from here on carry it along, so a
  /// replay makes it again.
  void plan(CodeChange change);

  /// How the run ended, once it has.
  const std::optional<Outcome>& outcome() const { return outcome_; }

  /// What has ended it, if an instruction could not be completed.
  Exception exception() const { return cpu_.exception; }

  /// The outcome of a run that the caller gives up on, with the output so far.
  Outcome timedOut() const;

  const Observer* observer() const { return observer_.get(); }
  /// What the observer has found so far.
  std::span<const Violation> violations() const {
    return observer_ ? observer_->violations() : std::span<const Violation>();
  }

  uint64_t steps() const { return cpu_.steps; }
  /// How many of them were statements of the interpreter's.
  uint64_t interpretedSteps() const { return interpretedSteps_; }
  uint64_t fuelSpent() const { return cpu_.work; }

  const guest::Registers& registers() const { return cpu_.registers; }

  /// Where the instruction of the last step is; 0 at the start, and after a step of the interpreter's.
  uint64_t previousRip() const { return previousRip_; }

  /// The status flags that have a meaning. On a real CPU the others may be anything; here they read as 0.
  Flags definedFlags() const { return cpu_.definedFlags; }

  const Memory& memory() const { return cpu_.memory; }
  const CallStack& calls() const { return cpu_.calls; }

  /// Valid until this machine, or a copy of it, runs.
  std::string_view output() const { return vm_.output().view(); }

  /// The registers that the last step wrote, even if with the values that they had.
  RegisterSet lastWritten() const { return cpu_.written; }

  /// The memory that the last step wrote, itself or through the runtime. In the heap a range may cover more.
  std::vector<MemoryRange> lastWrites() const;
  bool hasJustWritten(MemoryRange bytes) const;
  /// The latest write by an instruction, however long ago.
  const Write& lastWrite() const { return cpu_.lastWrite; }

  /// The heap, the counters and the interpreter's frames.
  const vm::Vm& vm() const { return vm_; }

  /// The memory that keeping this takes, beyond keeping a copy from another step of the same run.
  size_t bytesBeyond(const Machine& other) const;

 private:
  const Instruction* leaveStraightPath(const Instruction& last);
  template <bool IsObserved>
  void runInstructions(uint64_t lastWork, uint64_t lastStep);
  void serve(RuntimeEntry entry, uint64_t caller);
  void serveAgain();
  const Instruction* serveSystemCall(const Instruction& call);
  const Instruction* nextAfterRuntime() const;
  std::optional<RuntimeEntry> entryAtRip() const { return cpu_.memory.layout().entryAt(cpu_.registers.rip); }
  void interpret();
  void noteComparison();
  void makeDueChanges();
  const Instruction* instructionAtRip() const { return &cpu_.memory.code().at(cpu_.registers.rip); }
  template <class Action>
  void enterVm(Action action);
  Outcome outcomeOfException() const;

  Processor cpu_;
  vm::Vm vm_;
  OwnedObserver observer_;
  const Instruction* next_;  // null while the interpreter or the runtime is next, and once the run is over
  uint64_t previousRip_ = 0;
  uint64_t lastJump_ = 0;  // the latest instruction that left the code
  std::vector<MemoryRange> writtenByVm_;
  uint64_t interpretedSteps_ = 0;
  uint64_t stepOfVm_ = 0;  // the latest in which it took part
  std::optional<Outcome> outcome_;
  std::vector<CodeChange> planned_;  // the last is the first to be made
};

RegisterSet changedRegisters(const guest::Registers& before, const guest::Registers& after);

}  // namespace spillway::stepper
