#pragma once

#include "core/regalloc/lifetimes.h"

namespace spillway::regalloc {

/// Drops the moves into a register that still has the value from earlier in the block, such as an argument that was
/// copied to a safe place and is now passed on.
void removeRedundantMoves(const lir::Function& function, Allocation& allocation);

/// Makes the moves of a loop's back edge before the branch, where the way out does not mind. The branch can then go
/// straight to the top, and the loop takes one jump a round and not two.
void hoistBackEdgeMoves(const lir::Function& function, const Lifetimes& lifetimes, Allocation& allocation);

}  // namespace spillway::regalloc
