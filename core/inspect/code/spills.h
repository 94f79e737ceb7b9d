#pragma once

#include <cstdint>
#include <vector>

#include "core/compile/allocation_account.h"
#include "core/compile/compilation.h"
#include "core/inspect/code/holders.h"
#include "core/inspect/code/location.h"

namespace spillway::inspect {

/// The allocator's own cause of a spill, with all that it takes to tell it.
struct SpillReason {
  SpillCause cause = SpillCause::AllTaken;
  uint32_t instruction = 0;  // at which registers ran short
  Line line;                 // of that
  RegisterClass registerClass = RegisterClass::General;
  uint32_t available = 0;  // of that class
  RegisterSet registers;   // those that the call preserves, or that the instruction demands
  Holders rival;           // of the value that evicted it
  bool isStoredOnce = false;
};

struct SpillReport {
  VRegId value{};
  Holders holders;  // as it goes there
  InFrame slot;
  uint32_t instruction = 0;  // from which it is there
  SpillReason reason;
};

/// In the order of their instructions. Every other report takes its reasons from here.
std::vector<SpillReport> reportOnSpills(const Compilation& compilation, FunctionId function, const ValueNamer& namer);

}  // namespace spillway::inspect
