#pragma once

#include <span>

#include "core/compile/allocation_account.h"
#include "core/emit/emit.h"
#include "core/lir/lir.h"
#include "core/lir/printer.h"
#include "core/meta/options.h"
#include "core/regalloc/allocation.h"

namespace spillway {

/// Retells an allocator's output against the code that was emitted for it. `origins` has an entry for each machine
/// instruction.
AllocationAccount accountFor(const lir::Function& function, const regalloc::Allocation& allocation,
                             bool usesFramePointer, std::span<const emit::Provenance> origins, const Options& options,
                             const lir::VariableNamer& nameVariable);

}  // namespace spillway
