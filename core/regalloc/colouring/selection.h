#pragma once

#include <vector>

#include "core/regalloc/colouring/reduction.h"

namespace spillway::regalloc {

/// Pops the stack, and gives each node a register that no neighbour has, or Reg::None. Among those that are free, it
/// takes the one that saves the most moves. Each decision is added to `steps`, unless that is null.
IdMap<NodeId, Reg> selectColours(const Graph& graph, const Reduction& reduction, RegisterSet calleeSaved,
                                 std::vector<ColouringStep>* steps);

}  // namespace spillway::regalloc
