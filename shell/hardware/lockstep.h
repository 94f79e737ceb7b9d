#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/runtime/guest.h"
#include "core/runtime/outcome.h"
#include "core/stepper/machine.h"

namespace spillway::hardware {

struct Comparison {
  enum class Verdict : uint8_t {
    Agreed,    // to the end of the run. Nothing else is a pass
    Differed,  // the message has the step, the address, the instruction and both values
    TimedOut,  // with no difference so far
    Skipped,   // the CPU cannot run this code here, or may not be traced
    Fault,     // the runner is missing, or has died
  };

  Verdict verdict = Verdict::Agreed;
  uint64_t steps = 0;  // that were compared and agreed
  std::string message;
  Outcome outcome;  // on which they agreed, if they did. That may be a trap, or a fault of the compiler's
};

class Child;

/// Single-steps the real CPU beside the stepper. After each instruction it compares the registers, the defined flags
/// and the memory that either wrote, and at the end the outcome.
class Lockstep {
 public:
  Lockstep();
  Lockstep(const Lockstep&) = delete;
  Lockstep& operator=(const Lockstep&) = delete;
  ~Lockstep();

  Comparison verify(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                    double timeoutSeconds) {
    return verify(image, launch, stepper::Machine(image, launch), timeoutSeconds);
  }

  /// The CPU runs `image` from `launch`, whatever `machine` was made from.
  Comparison verify(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                    stepper::Machine&& machine, double timeoutSeconds);

 private:
  std::unique_ptr<Child> child_;
};

}  // namespace spillway::hardware
