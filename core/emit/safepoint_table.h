#pragma once

#include "core/emit/emit.h"
#include "core/meta/safepoint.h"

namespace spillway::emit {

/// Writes down, for the runtime, where the allocator and the frame map have put what each safepoint needs.
SafepointTable recordSafepoints(const lir::Function& function, const regalloc::Allocation& allocation,
                                const FrameLayout& frame, const Code& code);

}  // namespace spillway::emit
