#include "core/inspect/code/spills.h"

namespace spillway::inspect {

std::vector<SpillReport> reportOnSpills(const Compilation& compilation, FunctionId function, const ValueNamer& namer) {
  const object::Function& code = compilation.function(function);
  const object::Locations& table = compilation.describe(function).locations;
  const AllocationAccount& account = compilation.describe(function).allocation;
  std::vector<SpillReport> reports;
  for (const AllocationAccount::Spill& spill : account.spills) {
    const RegisterClass registerClass = classOf(account.values[spill.value].kind);
    SpillReason reason = {.cause = spill.cause,
                          .instruction = spill.contestedAt,
                          .line = code.lines[spill.contestedAt],
                          .registerClass = registerClass,
                          .available = (account.allocatable & registersOf(registerClass)).size(),
                          .registers = spill.registers,
                          .isStoredOnce = spill.isStoredOnce};
    if (spill.rival != kNo<VRegId>) reason.rival = namer.claimantsOf(spill.rival, spill.contestedAt);
    const int32_t offset = table.slots[spill.slot].offset;
    reports.push_back({spill.value,
                       namer.holdersOf(spill.value, spill.instruction),
                       {offset, addressIn(code.frame, offset)},
                       spill.instruction,
                       std::move(reason)});
  }
  return reports;
}

}  // namespace spillway::inspect
