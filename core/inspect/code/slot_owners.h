#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/holders.h"
#include "core/inspect/code/spills.h"

namespace spillway::inspect {

/// One of those that take turns in a slot. One that goes there for two causes is two.
struct SlotOwner {
  Holders holders;
  std::optional<SpillReason> spill;  // unless it is there by the convention, or by `locals=stack`
};

/// By each slot's offset from rsp, in the order in which they first have it.
using SlotOwners = std::map<int64_t, std::vector<SlotOwner>>;

SlotOwners findSlotOwners(const Compilation& compilation, FunctionId function, const ValueNamer& namer,
                          std::span<const SpillReport> spills);

}  // namespace spillway::inspect
