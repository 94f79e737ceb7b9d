#include "core/inspect/code/traffic.h"

namespace spillway::inspect {

Traffic trafficOf(const Compilation& compilation, FunctionId function) {
  using object::Purpose;
  Traffic traffic;
  const object::Locations& table = compilation.describe(function).locations;
  for (const object::Instruction& instruction : table.instructions) {
    const Purpose purpose = instruction.purpose;
    const bool isOfSpillSlot =
        instruction.slot != kNo<object::SlotId> && table.slots[instruction.slot].role == SlotRole::Spill;
    if (purpose == Purpose::Move || purpose == Purpose::Park || purpose == Purpose::Borrow) {
      ++traffic.moves;
    } else if (purpose == Purpose::Spill || (purpose == Purpose::LoadConstant && isOfSpillSlot)) {
      ++traffic.spills;
    } else if (isOfSpillSlot) {
      ++traffic.reloads;
    }
  }
  return traffic;
}

}  // namespace spillway::inspect
