#include "core/ssa/raw_slots.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/meta/call_layout.h"

namespace spillway::ssa {

bool isRawSlot(const program::Variable& variable) {
  return variable.isStackArray && (variable.isAddressTaken || variable.aggregate != kNo<AggregateId> ||
                                   variable.slot.hasRunTimeLength || variable.alignment() > kStackAlignment);
}

std::vector<VariableId> pinnedSlotsOf(const program::Function& function) {
  std::vector<VariableId> pinned;
  for (const VariableId id : function.variables.ids()) {
    if (function.variables[id].isAddressTaken && !function.variables[id].slot.hasRunTimeLength) pinned.push_back(id);
  }
  return pinned;
}

std::vector<VariableId> withPinnedSlots(const std::vector<VariableId>& live, const std::vector<VariableId>& pinned) {
  std::vector<VariableId> both;
  std::set_union(live.begin(), live.end(), pinned.begin(), pinned.end(), std::back_inserter(both));
  return both;
}

std::string slotText(Type element, std::string_view length, program::SlotOptions options) {
  const std::string alignment = options.alignment > sizeOf(element) ? fmt::format(" align {}", options.alignment) : "";
  return fmt::format("slot {}[{}]{}{}", nameOf(element), length, alignment, options.startsUnset ? " unset" : "");
}

}  // namespace spillway::ssa
