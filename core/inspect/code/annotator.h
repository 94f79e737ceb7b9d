#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/holders.h"
#include "core/inspect/code/note.h"

namespace spillway::inspect {

/// Gives a function's instructions their notes.
class Annotator {
 public:
  Annotator(const Compilation& compilation, FunctionId function, const ValueNamer& namer)
      : compilation_(compilation),
        code_(compilation.function(function)),
        table_(compilation.describe(function).locations),
        cargo_(compilation.describe(function).allocation.cargo),
        namer_(namer) {}

  Note noteOn(uint32_t instruction);

 private:
  Duty dutyOf(uint32_t number);
  Duty dutyToSlot(uint32_t instruction, const object::Slot& slot);
  const CalleesParameter& parameterOf(const object::OutgoingArgument& argument);
  std::optional<Transfer::Is> transferBy(uint32_t number) const;

  const Compilation& compilation_;
  const object::Function& code_;
  const object::Locations& table_;
  std::span<const AllocationAccount::Cargo> cargo_;
  const ValueNamer& namer_;
  std::map<FunctionId, std::vector<CalleesParameter>> stackParameters_;
};

}  // namespace spillway::inspect
