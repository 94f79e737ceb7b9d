// A value that has been stored once and is also in a register is in the map twice. No address within an object outlives
// an instruction, so a map needs no derived pointers.

#include "core/regalloc/reference_maps.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"

namespace spillway::regalloc {

using namespace lir;

Result<Grouped<SafepointId, Location>> findReferences(const Function& function, const Allocation& allocation) {
  std::vector<uint32_t> safepoints;
  for (uint32_t index = 0; index < function.instructions.size() && !function.safepoints.empty(); ++index) {
    if (function.instructions[index].safepoint != kNo<SafepointId>) safepoints.push_back(index);
  }

  Grouped<SafepointId, Location>::Entries references;
  const auto addPlaces = [&](VReg vreg, uint32_t index) {
    const SafepointId safepoint = function.instructions[index].safepoint;
    const Location place = allocation.locationAt(vreg, earlyOf(index));
    references.emplace_back(safepoint, place);
    // A value that the instruction's own result evicts has been stored before it.
    const Location next = allocation.locationAt(vreg, earlyOf(index + 1) - 1);
    const Location copy = next.isSlot() ? next : allocation.keptCopies[vreg];
    if (copy.exists() && copy != place) references.emplace_back(safepoint, copy);
  };

  // The limit proper is checked in the source. Here a value may be in two places, and outlive its variable by reuse.
  const uint64_t limit = 2 * limits::kRecordedValues(function.instructions.size());
  for (const VReg vreg : function.vregs.ids()) {
    if (!function.vregs[vreg].isReference || allocation.ranges[vreg].empty()) continue;
    // A new object is not there yet while its own allocation collects.
    const Position defined = allocation.ranges[vreg].front().from;
    for (const Range range : allocation.ranges[vreg]) {
      const Position from = std::max(range.from, defined + 1);
      auto index = std::partition_point(safepoints.begin(), safepoints.end(),
                                        [&](uint32_t each) { return earlyOf(each) < from; });
      for (; index != safepoints.end() && earlyOf(*index) < range.to; ++index) addPlaces(vreg, *index);
    }
    if (references.size() > limit)
      return Failure{fmt::format("more than the limit of {} references to record, summed over its safepoints", limit)};
  }
  return Grouped<SafepointId, Location>(function.safepoints.size(), references);
}

}  // namespace spillway::regalloc
