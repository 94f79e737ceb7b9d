#pragma once

#include <span>
#include <vector>

#include "core/compile/allocation_account.h"
#include "core/emit/emit.h"
#include "core/regalloc/allocation.h"

namespace spillway {

constexpr object::VRegId accountedAs(lir::VReg vreg) { return object::VRegId{indexOf(vreg)}; }

/// What each machine instruction carries, whether it is one of the allocator's moves or has a slot for an operand.
std::vector<AllocationAccount::Cargo> cargoOf(const lir::Function& function, const regalloc::Allocation& allocation,
                                              std::span<const emit::Provenance> origins);

}  // namespace spillway
