#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/grouped.h"
#include "core/compile/allocation_account.h"
#include "core/object/locations.h"

namespace spillway::inspect {

/// Some instructions, before each of which the same variables have a value.
struct Tenure {
  uint32_t from = 0;
  uint32_t to = 0;
  std::vector<LocalId> variables;  // the first few
};

/// Asks the table who is in each place in which the allocator has a value. Each value's tenures are in order, and do
/// not overlap. An inlined call's variables count only while none further out has the value, since each argument would
/// otherwise have two names.
Grouped<object::VRegId, Tenure> findTenures(const object::Locations& table, const AllocationAccount& account);

/// Those that have not ended by an instruction.
std::span<const Tenure> unfinishedAt(uint32_t instruction, std::span<const Tenure> tenures);

/// The first instruction that starts at a moment or later.
uint32_t firstInstructionFrom(object::Moment moment, const object::Locations& table);

}  // namespace spillway::inspect
