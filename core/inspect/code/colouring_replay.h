#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/regalloc/record/record.h"

namespace spillway::inspect {

using regalloc::MoveId;
using regalloc::NodeId;

/// Where a round of colouring stands after some of its steps. It decides nothing: it only does what the record says.
class ColouringReplay {
 public:
  enum class NodeIs : uint8_t {
    InGraph,
    Stacked,
    AtRisk,       // stacked as a potential spill
    Precoloured,  // coalesced into a register
    Coloured,
    Spilled,
  };
  enum class MoveIs : uint8_t { Open, Coalesced, Constrained, Frozen };

  /// The round must outlive it.
  explicit ColouringReplay(const regalloc::Round& round, size_t steps = 0);

  const regalloc::Graph& graph() const { return round_->graph; }
  /// Null at the end.
  const regalloc::ColouringStep* next() const { return done_ < round_->steps.size() ? &round_->steps[done_] : nullptr; }
  void advance();

  /// The node that stands for all those that have been coalesced with one.
  NodeId leaderOf(NodeId node) const;
  // These speak of a node together with all those.
  std::span<const NodeId> membersOf(NodeId node) const { return groups_[leaderOf(node)].members; }
  NodeIs stateOf(NodeId node) const { return groups_[leaderOf(node)].is; }
  Reg colourOf(NodeId node) const { return groups_[leaderOf(node)].colour; }
  bool isOnStack(NodeId node) const { return stateOf(node) == NodeIs::Stacked || stateOf(node) == NodeIs::AtRisk; }
  RegisterSet forbiddenTo(NodeId node) const;
  /// The leaders that it has an edge to, wherever they are now, in order.
  std::vector<NodeId> neighboursOf(NodeId node) const;

  MoveIs stateOf(MoveId move) const { return moves_[move]; }
  /// From the bottom.
  std::span<const NodeId> stack() const { return stack_; }

 private:
  struct Group {
    NodeId joined = kNo<NodeId>;
    NodeIs is = NodeIs::InGraph;
    Reg colour = Reg::None;
    std::vector<NodeId> members;
  };

  void coalesce(const regalloc::ColouringStep& step);
  void freezeMovesOf(NodeId leader);
  void push(NodeId leader, NodeIs is);

  const regalloc::Round* round_;
  size_t done_ = 0;
  mutable IdMap<NodeId, Group> groups_;  // a search for a leader shortens the way
  IdMap<MoveId, MoveIs> moves_;
  Grouped<NodeId, MoveId> movesOf_;
  std::vector<NodeId> stack_;
};

}  // namespace spillway::inspect
