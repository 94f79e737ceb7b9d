#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/allocation_account.h"
#include "core/compile/compilation.h"
#include "core/inspect/code/holders.h"
#include "core/inspect/code/location.h"
#include "core/inspect/code/spills.h"

namespace spillway::inspect {

/// A stretch of a value's life that it spends in one place, and with the same variables.
struct StayReport {
  Tick from = 0;
  Tick to = 0;
  Location location;
  Holders holders;
  std::optional<uint32_t> spill;  // the entry of IntervalReport::spills that put it there

  bool isInRegister() const { return std::holds_alternative<InRegister>(location); }
};

/// A stay, from one instruction of the lir view to another.
struct LirStayReport {
  uint32_t first = 0;
  uint32_t last = 0;
  Location location;
};

using UseReport = AllocationAccount::Use;

/// One value of the SSA form. A variable has one for each assignment, and for each label at which they meet.
/// Or else, with no id, all that a variable ever holds in a slot of its own.
struct ValueReport {
  VRegId id = kNo<VRegId>;
  Kind kind = Kind::Qword;
  std::string name;               // of the variable that it is best known by, if any
  bool isAddress = false;         // of that variable, and not its value
  std::vector<StayReport> stays;  // in order; none if it is never live between two machine instructions
  std::vector<LirStayReport> lirStays;
  std::vector<UseReport> uses;
};

struct PressureReport {
  RegisterClass registerClass = RegisterClass::General;
  uint32_t available = 0;
  uint32_t peak = 0;
  std::vector<uint32_t> live;  // after each instruction
};

/// The register allocator's work, against the machine instructions.
struct IntervalReport {
  std::vector<ValueReport> values;       // the variables that live in slots, and then the values by their ids
  std::vector<SpillReport> spills;       // in the order of their instructions
  std::vector<PressureReport> pressure;  // of each class that has any value
  uint32_t inlineCount = 0;              // the instructions from here on are out of line, and have no intervals
};

IntervalReport reportOnIntervals(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
