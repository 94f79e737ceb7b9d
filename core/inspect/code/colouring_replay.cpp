#include "core/inspect/code/colouring_replay.h"

#include <algorithm>
#include <utility>

namespace spillway::inspect {

ColouringReplay::ColouringReplay(const regalloc::Round& round, size_t steps)
    : round_(&round), moves_(round.graph.moves.size(), MoveIs::Open) {
  for (const NodeId node : graph().nodes.ids()) groups_.add({.members = {node}});
  Grouped<NodeId, MoveId>::Entries ends;
  for (const MoveId move : graph().moves.ids()) {
    ends.emplace_back(graph().moves[move].node, move);
    if (graph().moves[move].other != kNo<NodeId>) ends.emplace_back(graph().moves[move].other, move);
  }
  movesOf_ = {graph().nodes.size(), ends};
  while (done_ < steps && next() != nullptr) advance();
}

void ColouringReplay::advance() {
  using Is = regalloc::ColouringStep::Is;
  const regalloc::ColouringStep& step = round_->steps[done_++];
  switch (step.is) {
    case Is::Simplify:
      return push(step.node, NodeIs::Stacked);
    case Is::Coalesce:
      return coalesce(step);
    case Is::Postpone:
      return;
    case Is::Constrain:
      moves_[step.move] = MoveIs::Constrained;
      return;
    case Is::Keep:
      moves_[step.move] = MoveIs::Frozen;
      return;
    case Is::Freeze:
      return freezeMovesOf(step.node);
    case Is::PotentialSpill:
      freezeMovesOf(step.node);
      return push(step.node, NodeIs::AtRisk);
    case Is::Select:
    case Is::Spill:
      break;
  }
  stack_.pop_back();
  groups_[step.node].is = step.is == Is::Select ? NodeIs::Coloured : NodeIs::Spilled;
  groups_[step.node].colour = step.reg;
}

void ColouringReplay::coalesce(const regalloc::ColouringStep& step) {
  moves_[step.move] = MoveIs::Coalesced;
  if (step.why == regalloc::ColouringStep::Why::AlreadyOne) return;
  Group& group = groups_[step.node];
  if (step.reg != Reg::None) {
    group.is = NodeIs::Precoloured;
    group.colour = step.reg;
    return;
  }
  std::vector<NodeId>& members = groups_[step.other].members;
  if (group.members.size() > members.size()) members.swap(group.members);
  members.insert(members.end(), group.members.begin(), group.members.end());
  group = {.joined = step.other};
}

void ColouringReplay::freezeMovesOf(NodeId leader) {
  for (const NodeId member : groups_[leader].members) {
    for (const MoveId move : movesOf_[member]) {
      if (moves_[move] == MoveIs::Open) moves_[move] = MoveIs::Frozen;
    }
  }
}

void ColouringReplay::push(NodeId leader, NodeIs is) {
  groups_[leader].is = is;
  stack_.push_back(leader);
}

NodeId ColouringReplay::leaderOf(NodeId node) const {
  NodeId leader = node;
  while (groups_[leader].joined != kNo<NodeId>) leader = groups_[leader].joined;
  while (node != leader) node = std::exchange(groups_[node].joined, leader);
  return leader;
}

RegisterSet ColouringReplay::forbiddenTo(NodeId node) const {
  RegisterSet registers;
  for (const NodeId member : membersOf(node)) registers = registers | graph().nodes[member].forbidden;
  return registers;
}

std::vector<NodeId> ColouringReplay::neighboursOf(NodeId node) const {
  std::vector<NodeId> leaders;
  for (const NodeId member : membersOf(node)) {
    for (const NodeId neighbour : graph().neighbours[member]) leaders.push_back(leaderOf(neighbour));
  }
  std::sort(leaders.begin(), leaders.end());
  leaders.erase(std::unique(leaders.begin(), leaders.end()), leaders.end());
  return leaders;
}

}  // namespace spillway::inspect
