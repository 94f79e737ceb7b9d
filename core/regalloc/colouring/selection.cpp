#include "core/regalloc/colouring/selection.h"

#include <algorithm>
#include <array>

namespace spillway::regalloc {
namespace {

// What a choice is worth, in eighths of a move that is passed once.
constexpr int64_t kMoveSaved = 8;
constexpr int64_t kMoveInProspect = 3;  // that a node on the stack could then save, or no longer could
constexpr int64_t kMoveKeptPossible = 2;
constexpr int64_t kShorterInstruction = 1;
constexpr int64_t kPushAndPop = 2 * kMoveSaved;

class ColourSelector {
 public:
  ColourSelector(const Graph& graph, const Reduction& reduction, RegisterSet calleeSaved)
      : graph_(graph),
        reduction_(reduction),
        calleeSaved_(calleeSaved),
        unsaved_(calleeSaved),
        states_(graph.nodes.size()) {
    Grouped<NodeId, NodeId>::Entries members;
    for (const NodeId node : graph.nodes.ids()) {
      members.emplace_back(leaderOf(node), node);
      states_[leaderOf(node)].taken = states_[leaderOf(node)].taken | graph.nodes[node].forbidden;
    }
    members_ = {graph.nodes.size(), members};
    findPartners();
  }

  IdMap<NodeId, Reg> run(std::vector<ColouringStep>* steps) {
    for (const NodeId node : graph_.nodes.ids()) {
      if (reduction_.colours[node] != Reg::None) paint(node, reduction_.colours[node]);
    }
    for (auto node = reduction_.stack.rbegin(); node != reduction_.stack.rend(); ++node) {
      const ColouringStep step = choose(*node);
      if (steps != nullptr) steps->push_back(step);
      states_[*node].isDecided = true;
      if (step.reg != Reg::None) paint(*node, step.reg);
    }
    IdMap<NodeId, Reg> colours;
    for (const NodeId node : graph_.nodes.ids()) colours.add(states_[leaderOf(node)].colour);
    return colours;
  }

 private:
  /// The far end of a move that has not been coalesced.
  struct Partner {
    NodeId node;
    Reg reg;
    NodeMove::Is is;
    int64_t weight;
  };

  struct State {
    Reg colour = Reg::None;
    bool isDecided = false;
    RegisterSet taken;
    Reg wish = Reg::None;  // the register of its heaviest partner that has one
    int64_t wishWeight = 0;
  };

  using Scores = std::array<int64_t, kRegisterCount>;

  NodeId leaderOf(NodeId node) const { return reduction_.leaders[node]; }
  Reg colourOf(const Partner& partner) const {
    return partner.node == kNo<NodeId> ? partner.reg : states_[partner.node].colour;
  }

  void findPartners() {
    Grouped<NodeId, Partner>::Entries partners;
    for (const NodeMove& move : graph_.moves) {
      const NodeId node = leaderOf(move.node);
      const NodeId other = move.other == kNo<NodeId> ? kNo<NodeId> : leaderOf(move.other);
      const auto weight = static_cast<int64_t>(move.weight);
      if (node == other) continue;
      partners.push_back({node, {other, move.reg, move.is, weight}});
      if (other != kNo<NodeId>) partners.push_back({other, {node, Reg::None, move.is, weight}});
      if (other == kNo<NodeId>) wishFor(node, move.reg, weight);
    }
    partners_ = {graph_.nodes.size(), partners};
  }

  void wishFor(NodeId node, Reg reg, int64_t weight) {
    State& state = states_[node];
    if (state.taken.contains(reg) || (weight <= state.wishWeight && !state.taken.contains(state.wish))) return;
    state.wish = reg;
    state.wishWeight = weight;
  }

  Reg wishOf(NodeId node) const {
    const State& state = states_[node];
    return state.isDecided || state.taken.contains(state.wish) ? Reg::None : state.wish;
  }

  template <class Visit>
  void forEachNeighbourOf(NodeId leader, Visit visit) const {
    for (const NodeId member : members_[leader]) {
      for (const NodeId neighbour : graph_.neighbours[member]) visit(leaderOf(neighbour));
    }
  }

  void paint(NodeId node, Reg reg) {
    states_[node].colour = reg;
    states_[node].isDecided = true;
    unsaved_ = unsaved_ - RegisterSet{reg};
    forEachNeighbourOf(node, [&](NodeId neighbour) { states_[neighbour].taken.add(reg); });
    for (const Partner& partner : partners_[node]) {
      if (partner.node != kNo<NodeId> && partner.is != NodeMove::Is::Hint) wishFor(partner.node, reg, partner.weight);
    }
  }

  void weigh(const Partner& partner, Scores& scores) const {
    const auto add = [&](Reg reg, int64_t worth) {
      // Across a divider, a register that has to be saved would bring the frame with it.
      if (reg != Reg::None && (partner.is != NodeMove::Is::Divider || !calleeSaved_.contains(reg)))
        scores[static_cast<size_t>(reg)] += worth * partner.weight;
    };
    add(colourOf(partner), partner.is == NodeMove::Is::Hint ? kShorterInstruction : kMoveSaved);
    if (partner.node == kNo<NodeId> || states_[partner.node].isDecided || partner.is == NodeMove::Is::Hint) return;
    add(wishOf(partner.node), kMoveInProspect);
    for (const Reg reg : graph_.colours) {
      if (!states_[partner.node].taken.contains(reg)) add(reg, kMoveKeptPossible);
    }
  }

  Scores scoresFor(NodeId node) const {
    Scores scores{};
    for (const Partner& partner : partners_[node]) weigh(partner, scores);
    // Only one neighbour's wish for a register can come true, so only the heaviest counts.
    Scores wishes{};
    forEachNeighbourOf(node, [&](NodeId neighbour) {
      if (wishOf(neighbour) == Reg::None) return;
      int64_t& heaviest = wishes[static_cast<size_t>(wishOf(neighbour))];
      heaviest = std::max(heaviest, states_[neighbour].wishWeight);
    });
    for (const Reg reg : graph_.colours) {
      scores[static_cast<size_t>(reg)] -=
          kMoveInProspect * wishes[static_cast<size_t>(reg)] + (unsaved_.contains(reg) ? kPushAndPop : 0);
    }
    return scores;
  }

  ColouringStep choose(NodeId node) const {
    ColouringStep step = {.is = ColouringStep::Is::Spill, .node = node, .taken = states_[node].taken};
    const Scores scores = scoresFor(node);
    for (const Reg reg : graph_.colours) {
      if (step.taken.contains(reg)) continue;
      const bool isFirst = step.reg == Reg::None;
      if (!isFirst && scores[static_cast<size_t>(reg)] <= scores[static_cast<size_t>(step.reg)]) continue;
      step.is = ColouringStep::Is::Select;
      step.why = isFirst ? ColouringStep::Why::FirstFree : ColouringStep::Why::Foresight;
      step.reg = reg;
    }
    for (const Partner& partner : partners_[node]) {
      if (step.reg == Reg::None || colourOf(partner) != step.reg) continue;
      if (partner.is == NodeMove::Is::Hint && step.why == ColouringStep::Why::FirstFree) continue;
      step.why = partner.is == NodeMove::Is::Hint ? ColouringStep::Why::Shorter : ColouringStep::Why::Partner;
      step.other = partner.node;
      if (partner.is != NodeMove::Is::Hint) break;
    }
    return step;
  }

  const Graph& graph_;
  const Reduction& reduction_;
  RegisterSet calleeSaved_;
  RegisterSet unsaved_;  // those of them that no node has yet
  IdMap<NodeId, State> states_;
  Grouped<NodeId, NodeId> members_;
  Grouped<NodeId, Partner> partners_;
};

}  // namespace

IdMap<NodeId, Reg> selectColours(const Graph& graph, const Reduction& reduction, RegisterSet calleeSaved,
                                 std::vector<ColouringStep>* steps) {
  return ColourSelector(graph, reduction, calleeSaved).run(steps);
}

}  // namespace spillway::regalloc
