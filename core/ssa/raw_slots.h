#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/program/program.h"

namespace spillway::ssa {

/// Whether a slot is raw memory. Its Op::Slot then gives its address, and a `load` or a `store` becomes a check and an
/// access through that. So Op::Load and Op::Store are left with the slots that no ptr can reach.
bool isRawSlot(const program::Variable& variable);

/// The slots of fixed length that a ptr may reach, in the order of their ids. A state has them, live or not.
std::vector<VariableId> pinnedSlotsOf(const program::Function& function);

/// Both lists are in the order of their ids, and so is the result.
std::vector<VariableId> withPinnedSlots(const std::vector<VariableId>& live, const std::vector<VariableId>& pinned);

/// `slot i32[n] align 64 unset`
std::string slotText(Type element, std::string_view length, program::SlotOptions options);

}  // namespace spillway::ssa
