#pragma once

#include <optional>
#include <vector>

#include "core/regalloc/colouring/budget.h"
#include "core/regalloc/record/record.h"

namespace spillway::regalloc {

/// A graph that has been taken apart, and is ready to be coloured.
struct Reduction {
  IdMap<NodeId, NodeId> leaders;  // what each node has been coalesced into, or itself
  IdMap<NodeId, Reg> colours;     // of the leaders that have been coalesced into a register
  std::vector<NodeId> stack;      // the other leaders
};

/// How well spilling a node would serve. One is never spilled while there is one of a better rank.
enum class SpillRank : uint8_t { Useful, Brief, Impossible };
SpillRank spillRankOf(const Node& node);

/// Simplifies, coalesces, freezes and picks potential spills until no node is left, as in George and Appel's "Iterated
/// Register Coalescing". The nodes that have a register in `given` count as precoloured. Each decision is added to
/// `steps`, unless that is null. It gives up when the budget is spent.
std::optional<Reduction> reduce(const Graph& graph, const IdMap<NodeId, Reg>& given, Budget& budget,
                                std::vector<ColouringStep>* steps);

}  // namespace spillway::regalloc
