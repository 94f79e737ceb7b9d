#pragma once

#include <span>
#include <vector>

#include "core/ssa/function.h"

namespace spillway::ssa {

/// The reachable blocks, each after all its predecessors but those that close a loop. Within that rule they keep their
/// present order, so the code reads in the order in which its source was written.
std::vector<BlockId> findBlockOrder(const Function& function);

/// Keeps just these blocks, numbered in this order. Edges from the others go, with their phi operands.
void renumberBlocks(Function& function, std::span<const BlockId> order);

}  // namespace spillway::ssa
