#include "core/regalloc/colouring/reduction.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>
#include <utility>

#include "core/base/disjoint_sets.h"

namespace spillway::regalloc {
namespace {

// There is no matrix and no set of edges, only lists, so memory grows with the edges. A register is no node either: a
// node's precoloured neighbours are a set of bits. An entry in a worklist counts only while its node still belongs
// there.
class Reducer {
 public:
  Reducer(const Graph& graph, Budget& budget, std::vector<ColouringStep>* steps)
      : graph_(graph),
        budget_(budget),
        steps_(steps),
        colourCount_(static_cast<uint32_t>(graph.colours.size())),
        groups_(graph.nodes.size()),
        moveStates_(graph.moves.size()) {
    states_.reserve(graph.nodes.size());
    for (const NodeId id : graph.nodes.ids()) {
      const Node& node = graph.nodes[id];
      const std::span<const NodeId> neighbours = graph.neighbours[id];
      states_.add({.rank = spillRankOf(node),
                   .degree = static_cast<uint32_t>(neighbours.size()) + node.forbidden.size(),
                   .cost = node.cost,
                   .forbidden = node.forbidden,
                   .neighbours = {neighbours.begin(), neighbours.end()}});
    }
  }

  std::optional<Reduction> run(const IdMap<NodeId, Reg>& given) {
    for (const MoveId move : graph_.moves.ids()) enlist(move);
    for (const NodeId node : given.ids()) {
      if (given[node] != Reg::None) precolour(node, given[node]);
    }
    for (const NodeId node : graph_.nodes.ids()) classify(node);
    while (simplify() || coalesce() || freeze() || pickSpill()) {
      if (budget_.isSpent()) return std::nullopt;
    }
    Reduction reduction = {.stack = std::move(stack_)};
    for (const NodeId node : graph_.nodes.ids()) {
      reduction.leaders.add(groups_.rootOf(node));
      reduction.colours.add(states_[node].colour);
    }
    return reduction;
  }

 private:
  using Is = ColouringStep::Is;
  using Why = ColouringStep::Why;

  enum class Place : uint8_t { Unsorted, Simplify, Freeze, Spill, Gone };

  struct State {
    Place place = Place::Unsorted;
    SpillRank rank = SpillRank::Useful;
    Reg colour = Reg::None;
    uint32_t degree = 0;
    uint32_t openMoves = 0;  // ends of moves that may yet be coalesced
    uint32_t mark = 0;
    uint64_t cost = 0;
    RegisterSet forbidden;
    std::vector<NodeId> neighbours;  // and perhaps some that have gone
    std::vector<MoveId> moves;
    std::vector<MoveId> postponed;
  };

  struct MoveState {
    bool isOpen = false;
    bool isReady = false;
    bool wasPostponed = false;
  };

  /// The cheapest for its degree comes first. Degrees mostly fall, so an entry is checked when it comes to the top.
  struct Candidate {
    SpillRank rank;
    double price;
    NodeId node;

    auto key() const { return std::tuple(rank, price, node); }
    bool operator>(const Candidate& other) const { return key() > other.key(); }
  };

  template <class Item>
  using LeastFirst = std::priority_queue<Item, std::vector<Item>, std::greater<>>;

  void note(const ColouringStep& step) {
    if (steps_ != nullptr) steps_->push_back(step);
  }

  bool isSignificant(uint32_t degree) const { return degree >= colourCount_; }

  template <class Visit>
  void forEachEnd(MoveId move, Visit visit) {
    for (const NodeId end : {graph_.moves[move].node, graph_.moves[move].other}) {
      if (end != kNo<NodeId>) visit(groups_.rootOf(end));
    }
  }

  void enlist(MoveId id) {
    const NodeMove& move = graph_.moves[id];
    if (move.is == NodeMove::Is::Divider) note({.is = Is::Keep, .node = move.node, .other = move.other, .move = id});
    if (move.is != NodeMove::Is::Plain) return;
    moveStates_[id] = {.isOpen = true, .isReady = true};
    ready_.push(id);
    forEachEnd(id, [&](NodeId end) {
      states_[end].moves.push_back(id);
      ++states_[end].openMoves;
    });
  }

  void close(MoveId move) {
    moveStates_[move].isOpen = false;
    forEachEnd(move, [&](NodeId end) {
      --states_[end].openMoves;
      classify(end);
    });
  }

  void retryMovesOf(NodeId node) {
    for (const MoveId move : states_[node].postponed) {
      if (moveStates_[move].isOpen && !std::exchange(moveStates_[move].isReady, true)) ready_.push(move);
    }
    states_[node].postponed.clear();
  }

  Candidate candidateOf(NodeId node) const {
    const State& state = states_[node];
    return {state.rank, static_cast<double>(state.cost) / state.degree, node};
  }

  void classify(NodeId node) {
    State& state = states_[node];
    const Place ifLow = state.openMoves > 0 ? Place::Freeze : Place::Simplify;
    const Place place = isSignificant(state.degree) ? Place::Spill : ifLow;
    if (state.place == Place::Gone || std::exchange(state.place, place) == place) return;
    if (place == Place::Simplify) toSimplify_.push_back(node);
    if (place == Place::Freeze) toFreeze_.emplace(state.cost, node);
    if (place == Place::Spill) toSpill_.push(candidateOf(node));
  }

  const std::vector<NodeId>& neighboursOf(NodeId node) {
    std::vector<NodeId>& neighbours = states_[node].neighbours;
    budget_.spend(neighbours.size());
    std::erase_if(neighbours, [&](NodeId each) { return states_[each].place == Place::Gone; });
    return neighbours;
  }

  void markNeighboursOf(NodeId node) {
    ++mark_;
    for (const NodeId neighbour : neighboursOf(node)) states_[neighbour].mark = mark_;
  }
  bool isMarked(NodeId node) const { return states_[node].mark == mark_; }

  void lowerDegreeOf(NodeId node) {
    const uint32_t degree = --states_[node].degree;
    // Any neighbour that goes may be the one that a move waited for, but in a crowd that is too seldom to look.
    if (degree < 2 * colourCount_) retryMovesOf(node);
    if (degree + 1 != colourCount_) return;
    for (const NodeId neighbour : neighboursOf(node)) retryMovesOf(neighbour);
    classify(node);
  }

  /// Takes a node out of the graph, and gives the neighbours that it had.
  std::vector<NodeId> remove(NodeId node) {
    neighboursOf(node);
    states_[node].place = Place::Gone;
    return std::exchange(states_[node].neighbours, {});
  }

  void push(NodeId node) {
    stack_.push_back(node);
    for (const NodeId neighbour : remove(node)) lowerDegreeOf(neighbour);
  }

  bool simplify() {
    while (!toSimplify_.empty()) {
      const NodeId node = toSimplify_.back();
      toSimplify_.pop_back();
      if (states_[node].place != Place::Simplify) continue;
      note({.is = Is::Simplify, .node = node, .degree = states_[node].degree});
      push(node);
      return true;
    }
    return false;
  }

  bool coalesce() {
    while (!ready_.empty()) {
      const MoveId move = ready_.top();
      ready_.pop();
      moveStates_[move].isReady = false;
      if (!moveStates_[move].isOpen) continue;
      carryOut(judge(move));
      return true;
    }
    return false;
  }

  ColouringStep judge(MoveId id) {
    const NodeMove& move = graph_.moves[id];
    NodeId node = groups_.rootOf(move.node);
    NodeId other = move.other == kNo<NodeId> ? kNo<NodeId> : groups_.rootOf(move.other);
    if (other != kNo<NodeId> && states_[node].colour != Reg::None) std::swap(node, other);
    const Reg reg = other == kNo<NodeId> ? move.reg : states_[other].colour;
    ColouringStep step = reg == Reg::None ? judgePair(node, other) : judgeWithRegister(node, reg);
    step.move = id;
    return step;
  }

  ColouringStep judgeWithRegister(NodeId node, Reg reg) {
    const State& state = states_[node];
    if (state.colour == reg) return {Is::Coalesce, Why::AlreadyOne, reg, node};
    if (state.colour != Reg::None || state.forbidden.contains(reg)) return {Is::Constrain, Why::None, reg, node};
    const std::vector<NodeId>& neighbours = neighboursOf(node);
    const bool isSafe = std::all_of(neighbours.begin(), neighbours.end(), [&](NodeId each) {
      return !isSignificant(states_[each].degree) || states_[each].forbidden.contains(reg);
    });
    return {isSafe ? Is::Coalesce : Is::Postpone, Why::George, reg, node};
  }

  // George's test would pass more of these, but only by tying a node to one that may well be spilled.
  ColouringStep judgePair(NodeId node, NodeId other) {
    if (node == other) return {Is::Coalesce, Why::AlreadyOne, Reg::None, node, other};
    // The one with less to hand over is the one that joins.
    if (bulkOf(node) > bulkOf(other)) std::swap(node, other);
    markNeighboursOf(other);
    if (isMarked(node)) return {Is::Constrain, Why::None, Reg::None, node, other};

    uint32_t ofOther = 0;
    for (const NodeId each : states_[other].neighbours) ofOther += isSignificant(states_[each].degree) ? 1 : 0;
    uint32_t added = (states_[node].forbidden - states_[other].forbidden).size();
    uint32_t relieved = 0;  // a neighbour of both loses an edge
    for (const NodeId each : neighboursOf(node)) {
      added += !isMarked(each) && isSignificant(states_[each].degree) ? 1 : 0;
      relieved += isMarked(each) && states_[each].degree == colourCount_ ? 1 : 0;
    }
    const uint32_t significant = states_[other].forbidden.size() + ofOther + added - relieved;
    return {.is = isSignificant(significant) ? Is::Postpone : Is::Coalesce,
            .why = Why::Briggs,
            .node = node,
            .other = other,
            .degree = significant};
  }

  size_t bulkOf(NodeId node) const { return states_[node].degree + states_[node].moves.size(); }

  void carryOut(const ColouringStep& step) {
    if (step.is == Is::Postpone) {
      if (!std::exchange(moveStates_[step.move].wasPostponed, true)) note(step);
      forEachEnd(step.move, [&](NodeId end) { states_[end].postponed.push_back(step.move); });
      return;
    }
    note(step);
    if (step.is == Is::Coalesce && step.why != Why::AlreadyOne)
      step.reg == Reg::None ? merge(step.node, step.other) : precolour(step.node, step.reg);
    close(step.move);
  }

  void precolour(NodeId node, Reg reg) {
    states_[node].colour = reg;
    retryMovesOf(node);
    for (const NodeId neighbour : remove(node)) {
      if (states_[neighbour].forbidden.contains(reg)) lowerDegreeOf(neighbour);
      states_[neighbour].forbidden.add(reg);
    }
  }

  void merge(NodeId node, NodeId leader) {
    retryMovesOf(node);
    retryMovesOf(leader);
    groups_.join(node, leader);
    const State& from = states_[node];
    State& into = states_[leader];
    into.degree += (from.forbidden - into.forbidden).size();
    into.forbidden = into.forbidden | from.forbidden;
    into.cost += from.cost;
    into.rank = std::min(into.rank, from.rank);
    into.openMoves += from.openMoves;
    into.moves.insert(into.moves.end(), from.moves.begin(), from.moves.end());
    markNeighboursOf(leader);
    for (const NodeId neighbour : remove(node)) {
      if (isMarked(neighbour)) {
        lowerDegreeOf(neighbour);
        continue;
      }
      states_[neighbour].neighbours.push_back(leader);
      into.neighbours.push_back(neighbour);
      ++into.degree;
    }
    // Its price has changed, even if its list has not.
    into.place = Place::Unsorted;
    classify(leader);
  }

  void giveUpMovesOf(NodeId node) {
    for (const MoveId move : states_[node].moves) {
      if (moveStates_[move].isOpen) close(move);
    }
  }

  bool freeze() {
    while (!toFreeze_.empty()) {
      const NodeId node = toFreeze_.top().second;
      toFreeze_.pop();
      if (states_[node].place != Place::Freeze) continue;
      note({.is = Is::Freeze, .node = node, .degree = states_[node].degree});
      giveUpMovesOf(node);
      return true;
    }
    return false;
  }

  bool pickSpill() {
    while (!toSpill_.empty()) {
      const Candidate candidate = toSpill_.top();
      toSpill_.pop();
      const State& state = states_[candidate.node];
      if (state.place != Place::Spill) continue;
      if (const Candidate now = candidateOf(candidate.node); now > candidate) {
        budget_.spend(1);
        toSpill_.push(now);
        continue;
      }
      note({.is = Is::PotentialSpill, .node = candidate.node, .degree = state.degree, .cost = state.cost});
      giveUpMovesOf(candidate.node);
      push(candidate.node);
      return true;
    }
    return false;
  }

  const Graph& graph_;
  Budget& budget_;
  std::vector<ColouringStep>* steps_;
  uint32_t colourCount_;

  IdMap<NodeId, State> states_;
  DisjointSets<NodeId> groups_;
  IdMap<MoveId, MoveState> moveStates_;
  uint32_t mark_ = 0;

  std::vector<NodeId> toSimplify_;
  LeastFirst<MoveId> ready_;
  LeastFirst<std::pair<uint64_t, NodeId>> toFreeze_;  // the least used first
  LeastFirst<Candidate> toSpill_;
  std::vector<NodeId> stack_;
};

}  // namespace

SpillRank spillRankOf(const Node& node) {
  if (node.grain == Node::Grain::Single) return SpillRank::Impossible;
  return node.isBrief() ? SpillRank::Brief : SpillRank::Useful;
}

std::optional<Reduction> reduce(const Graph& graph, const IdMap<NodeId, Reg>& given, Budget& budget,
                                std::vector<ColouringStep>* steps) {
  return Reducer(graph, budget, steps).run(given);
}

}  // namespace spillway::regalloc
