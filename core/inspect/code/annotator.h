#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/compile/compilation.h"
#include "core/compile/stages.h"
#include "core/inspect/code/holders.h"
#include "core/inspect/code/note.h"

namespace spillway::inspect {

/// Gives a function's instructions their notes.
class Annotator {
 public:
  Annotator(const Compilation& compilation, FunctionId function, const Tenures& tenures)
      : compilation_(compilation),
        code_(compilation.function(function)),
        compiled_(compilation.stagesOf(function)),
        cargo_(compilation.describe(function).allocation.cargo),
        tenures_(tenures) {}

  Note noteOn(uint32_t instruction);

 private:
  Duty dutyOf(uint32_t instruction);
  Duty dutyToSlot(uint32_t instruction, const lir::Slot& slot);
  const CalleesParameter& parameterAt(uint32_t offset, uint32_t store);
  std::optional<Transfer::Is> transferBy(uint32_t instruction) const;

  const Compilation& compilation_;
  const object::Function& code_;
  const CompiledFunction& compiled_;
  std::span<const AllocationAccount::Cargo> cargo_;
  const Tenures& tenures_;
  std::map<FunctionId, std::vector<CalleesParameter>> stackParameters_;
};

}  // namespace spillway::inspect
