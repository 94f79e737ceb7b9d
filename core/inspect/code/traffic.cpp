#include "core/inspect/code/traffic.h"

namespace spillway::inspect {

Traffic trafficOf(const Compilation& compilation, FunctionId function) {
  using object::Purpose;
  Traffic traffic;
  for (const object::Instruction& instruction : compilation.describe(function).locations.instructions) {
    const Purpose purpose = instruction.purpose;
    traffic.spills += purpose == Purpose::Spill ? 1 : 0;
    traffic.reloads += purpose == Purpose::Reload ? 1 : 0;
    traffic.moves += purpose == Purpose::Move || purpose == Purpose::Park || purpose == Purpose::Borrow ? 1 : 0;
  }
  return traffic;
}

}  // namespace spillway::inspect
