#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/compile/allocator_run.h"
#include "core/inspect/code/colouring_replay.h"

namespace spillway::inspect {

/// The parts of ascending ranges that lie within a window.
std::vector<regalloc::Range> rangesWithin(regalloc::Range window, std::span<const regalloc::Range> ranges);

/// The line of the instruction at a position, or if that has none of the next that has.
Line lineAt(regalloc::Position position, const AllocatorRun& run);

/// Which of its class's rounds this is, from 1.
uint32_t numberOfRound(size_t round, const AllocatorRun& run);

/// The precoloured nodes that are worth drawing: the registers that have an edge or a move. Those that have the same
/// edges and no move are one node, as all that a call overwrites are.
std::vector<RegisterSet> precolouredOf(const regalloc::Graph& graph);

/// Whether it is a copy, and no mere preference.
inline bool isCopy(const regalloc::NodeMove& move) { return move.is != regalloc::NodeMove::Is::Hint; }

/// A register that a user has given to a node which cannot have it.
struct Conflict {
  NodeId node;
  NodeId rival;  // that has it too; none if an instruction takes it
  Reg reg;
  regalloc::Position at;  // the first where both want it
};

/// In the order of their nodes. Reg::None is a spill, and conflicts with nothing.
std::vector<Conflict> findConflicts(const regalloc::Record& record, const regalloc::Graph& graph,
                                    const std::map<NodeId, Reg>& colours);

}  // namespace spillway::inspect
