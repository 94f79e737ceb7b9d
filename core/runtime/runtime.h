#pragma once

#include <optional>

#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"
#include "core/runtime/output.h"

namespace spillway {

/// What compiled code calls into, the same for the stepper and the CPU. One serves one run, and can be copied.
class Runtime {
 public:
  /// Writes the thread's page and the top of the stack. The engine then starts from `launch.registers`.
  Runtime(const guest::Launch& launch, guest::Memory& memory);

  /// Serves `entry`, which the code has just reached. Either it returns to the caller, by changing `registers` as a
  /// `ret` would, or the run is over and this is how.
  std::optional<Outcome> serve(RuntimeEntry entry, guest::Registers& registers, guest::Memory& memory);

  /// Completes an outcome that the engine itself has met, such as a stack overflow, with the output so far.
  Outcome conclude(Outcome outcome) const;

  const Output& output() const { return output_; }

 private:
  std::optional<Outcome> dispatch(RuntimeEntry entry, const guest::Registers& registers, const guest::Memory& memory);
  Outcome leave(const guest::Registers& registers) const;
  bool printText(uint64_t address, const guest::Memory& memory);

  guest::Registers atEntry_;
  RegisterSet preserved_;
  Reg result_;
  Output output_;
};

}  // namespace spillway
