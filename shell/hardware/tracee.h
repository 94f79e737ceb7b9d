#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/runtime/guest.h"
#include "shell/hardware/child.h"

namespace spillway::hardware {

/// The runner's process under ptrace, for one run in protocol::Mode::Trace.
class Tracee {
 public:
  enum class State : uint8_t {
    InGuest,   // stopped before an instruction of compiled code, or at an entry of the runtime
    Finished,  // the run is over, and the child is about to reply
    Lost,
  };

  Tracee(Child& child, const guest::Image& image) : child_(child), image_(image) {}

  /// Gives an error number, or 0.
  int attach();
  void detach();

  /// Waits for the run to reach its first instruction.
  State awaitEntry();

  State step();

  /// Executes one instruction at full speed, where a `rep` would take a step for each round, and a `pushf` would
  /// see the flag that makes the steps.
  State runTo(uint64_t nextInstruction);

  /// Executes an instruction that must fault, if only to be served. In a single step, its signal would be mixed up with
  /// that of the step.
  State runIntoFault();

  /// From an entry of the runtime, lets the child serve it.
  State serve();

  /// Replaces the flags, before the next instruction.
  void setFlags(uint64_t flags);

  /// As of the last time that it was InGuest.
  const guest::Registers& registers() const { return registers_; }
  bool read(uint64_t address, std::span<uint8_t> bytes) const;

 private:
  enum class Pace : uint8_t { OneStep, Free };

  std::optional<int> awaitSignal();
  std::optional<int> resume(Pace pace, int signal = 0);
  State afterInstruction(std::optional<int> signal);
  State afterBreakpoint(std::optional<int> signal);
  State fetchRegisters();
  bool fetchVectors();

  Child& child_;
  const guest::Image& image_;
  guest::Registers registers_;
};

}  // namespace spillway::hardware
