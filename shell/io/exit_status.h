#pragma once

#include <cstdint>

namespace spillway::shell {

/// In rising order of gravity, so that the worst of several is their maximum.
enum class ExitStatus : uint8_t {
  Success = 0,
  Failed = 1,  // a test failed; or a run trapped, met a limit or was skipped
  BadInput = 2,
  InternalFault = 3,
  NotTheProgramsOwn = 125,  // in place of those, where any other number is a whole program's
};

/// What a crash exits with. A signal's handler may ask.
ExitStatus statusOfFault();
void setStatusOfFault(ExitStatus status);

}  // namespace spillway::shell
