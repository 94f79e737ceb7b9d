#pragma once

#include "core/emit/frame_layout.h"
#include "core/regalloc/allocation.h"

namespace spillway::emit {

/// The blocks that run with the frame made. They are those that use it or a register that it saves, and all that follow
/// from them; so a path that returns before the first pays for no prologue. The prologue goes at the start of each that
/// is reached from outside them.
IdMap<lir::BlockId, bool> findFramedBlocks(const lir::Function& function, const regalloc::Allocation& allocation,
                                           const FrameLayout& frame);

/// Whether the frame is made in this block, other than at the function's entry.
bool makesFrame(lir::BlockId block, const lir::Function& function, const IdMap<lir::BlockId, bool>& isFramed);

}  // namespace spillway::emit
