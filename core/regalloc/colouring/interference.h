#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/regalloc/colouring/budget.h"
#include "core/regalloc/colouring/splitter.h"
#include "core/regalloc/problem.h"
#include "core/regalloc/record/graph.h"

namespace spillway::regalloc {

/// Finds the edges and moves among nodes of one class, which are sorted by value and then by position. It gives up past
/// kMostEdges, or when the budget is spent.
std::optional<Graph> buildGraph(std::span<const Node> nodes, std::vector<Reg> colours, const Problem& problem,
                                const Splitter& splitter, Budget& budget);

}  // namespace spillway::regalloc
