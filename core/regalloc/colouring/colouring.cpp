#include "core/regalloc/colouring/colouring.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <optional>
#include <utility>

#include "core/regalloc/colouring/interference.h"
#include "core/regalloc/colouring/selection.h"

namespace spillway::regalloc {
namespace {

using lir::VReg;

constexpr std::array kClasses = {RegisterClass::General, RegisterClass::Vector, RegisterClass::Mask};

// After so many rounds, a spill goes straight to single instructions.
constexpr uint32_t kPatientRounds = 10;

class Colouring {
 public:
  Colouring(const Problem& problem, std::span<const HandChoice> byHand, std::vector<Round>* rounds)
      : problem_(problem), splitter_(problem.function, problem.lifetimes, problem.loops), rounds_(rounds) {
    for (const HandChoice choice : byHand) byHand_[choice.vreg] = choice.reg;
  }

  ColouringOutcome run(Allocation& allocation) {
    for (const RegisterClass registerClass : kClasses) {
      const ColouringOutcome outcome = colourClass(registerClass);
      if (outcome.is != ColouringOutcome::Is::Coloured) return outcome;
    }
    writePieces(allocation);
    return {};
  }

  bool recordFirstGraphs() {
    for (const RegisterClass registerClass : kClasses) {
      const std::vector<Node> nodes = firstNodesOf(registerClass);
      if (nodes.empty()) continue;
      std::optional<Graph> graph = buildGraph(nodes, coloursOf(registerClass), problem_, splitter_, budget_);
      if (!graph) return false;
      rounds_->push_back({std::move(*graph), {}});
    }
    return true;
  }

 private:
  struct Coloured {
    Range life;
    Reg reg;
  };

  /// Why a stretch of a value's life has been given up.
  struct Loss {
    Range life;
    Spill::Is cause;
    Position contestedAt;
  };

  std::vector<Reg> coloursOf(RegisterClass registerClass) const {
    std::vector<Reg> colours;
    std::copy_if(problem_.registers.begin(), problem_.registers.end(), std::back_inserter(colours),
                 [&](Reg reg) { return classOf(reg) == registerClass; });
    return colours;
  }

  std::vector<Node> firstNodesOf(RegisterClass registerClass) {
    std::vector<Node> nodes;
    for (const VReg vreg : problem_.function.vregs.ids()) {
      if (classOf(problem_.function.vregs[vreg].kind) != registerClass || problem_.lifetimes.ranges[vreg].empty() ||
          problem_.grantedTo(vreg) != Reg::None)
        continue;
      const Node whole = splitter_.wholeOf(vreg);
      const auto choice = byHand_.find(vreg);
      if (problem_.lifetimes.hints[vreg].arrivesIn.isSlot()) {
        losses_.push_back({vreg, {whole.life, Spill::Is::ArrivedThere, whole.life.from}});
        splitter_.split(whole, false, nodes);
      } else if (choice != byHand_.end() && choice->second == Reg::None) {
        losses_.push_back({vreg, {whole.life, Spill::Is::Uncoloured, whole.life.from}});
        splitter_.split(whole, true, nodes);
      } else {
        nodes.push_back(whole);
      }
    }
    return nodes;
  }

  ColouringOutcome colourClass(RegisterClass registerClass) {
    std::vector<Node> nodes = firstNodesOf(registerClass);
    for (uint32_t round = 0; !nodes.empty(); ++round) {
      const std::optional<Graph> graph = buildGraph(nodes, coloursOf(registerClass), problem_, splitter_, budget_);
      if (!graph) return {ColouringOutcome::Is::TooLarge};
      const IdMap<NodeId, Reg> given = coloursByHand(*graph);
      if (const std::optional<NodeId> node = findConflict(*graph, given)) return stuckAt(graph->nodes[*node]);
      std::vector<ColouringStep>* steps =
          rounds_ == nullptr ? nullptr : &rounds_->emplace_back(Round{*graph, {}}).steps;
      const std::optional<Reduction> reduction = reduce(*graph, given, budget_, steps);
      if (!reduction) return {ColouringOutcome::Is::TooLarge};
      const IdMap<NodeId, Reg> colours = selectColours(*graph, *reduction, problem_.calleeSaved, steps);

      const auto uncoloured = std::find(colours.begin(), colours.end(), Reg::None);
      if (uncoloured == colours.end()) {
        for (const NodeId id : colours.ids())
          coloured_.push_back({graph->nodes[id].vreg, {graph->nodes[id].life, colours[id]}});
        break;
      }
      const IdMap<NodeId, bool> isSpilled = findSpilled(*graph, *reduction, colours, given);
      if (std::find(isSpilled.begin(), isSpilled.end(), true) == isSpilled.end())
        return stuckAt(nodes[uncoloured - colours.begin()]);
      nodes = nodesAfterSpilling(*graph, isSpilled, round >= kPatientRounds);
    }
    return {};
  }

  static ColouringOutcome stuckAt(const Node& node) {
    return {ColouringOutcome::Is::Stuck, instructionAt(node.life.from)};
  }

  IdMap<NodeId, Reg> coloursByHand(const Graph& graph) const {
    IdMap<NodeId, Reg> given;
    for (const Node& node : graph.nodes) {
      const auto choice = byHand_.find(node.vreg);
      given.add(choice != byHand_.end() && node.grain == Node::Grain::Whole ? choice->second : Reg::None);
    }
    return given;
  }

  static std::optional<NodeId> findConflict(const Graph& graph, const IdMap<NodeId, Reg>& given) {
    for (const NodeId node : given.ids()) {
      const Reg reg = given[node];
      if (reg == Reg::None) continue;
      const std::span<const NodeId> neighbours = graph.neighbours[node];
      if (std::find(graph.colours.begin(), graph.colours.end(), reg) == graph.colours.end() ||
          graph.nodes[node].forbidden.contains(reg) ||
          std::any_of(neighbours.begin(), neighbours.end(), [&](NodeId each) { return given[each] == reg; }))
        return node;
    }
    return std::nullopt;
  }

  /// Of nodes that were coalesced and got no register, only those that are most worth it are spilled. Where none can
  /// be, their neighbours have to make room.
  static IdMap<NodeId, bool> findSpilled(const Graph& graph, const Reduction& reduction,
                                         const IdMap<NodeId, Reg>& colours, const IdMap<NodeId, Reg>& given) {
    IdMap<NodeId, SpillRank> bestRanks(graph.nodes.size(), SpillRank::Impossible);
    for (const NodeId node : graph.nodes.ids()) {
      SpillRank& best = bestRanks[reduction.leaders[node]];
      best = std::min(best, spillRankOf(graph.nodes[node]));
    }
    IdMap<NodeId, bool> isSpilled(graph.nodes.size());
    for (const NodeId node : graph.nodes.ids()) {
      const SpillRank rank = spillRankOf(graph.nodes[node]);
      if (colours[node] != Reg::None || rank != bestRanks[reduction.leaders[node]]) continue;
      if (rank != SpillRank::Impossible) {
        isSpilled[node] = true;
        continue;
      }
      for (const NodeId each : graph.neighbours[node]) {
        if (spillRankOf(graph.nodes[each]) != SpillRank::Impossible && given[each] == Reg::None) isSpilled[each] = true;
      }
    }
    return isSpilled;
  }

  std::vector<Node> nodesAfterSpilling(const Graph& graph, const IdMap<NodeId, bool>& isSpilled, bool isFinal) {
    std::vector<Node> nodes;
    for (const NodeId id : graph.nodes.ids()) {
      const Node& node = graph.nodes[id];
      if (!isSpilled[id]) {
        nodes.push_back(node);
        continue;
      }
      const Position call = splitter_.firstCallAcross(node);
      losses_.push_back({node.vreg, call == kNever ? Loss{node.life, Spill::Is::Uncoloured, node.life.from}
                                                   : Loss{node.life, Spill::Is::NoneFree, call}});
      splitter_.split(node, isFinal, nodes);
    }
    return nodes;
  }

  void writePieces(Allocation& allocation) const {
    const size_t count = problem_.function.vregs.size();
    const Grouped<VReg, Coloured> coloured(count, coloured_);
    const Grouped<VReg, Loss> losses(count, losses_);
    for (const VReg vreg : problem_.function.vregs.ids()) {
      allocation.pieces.startList();
      Position next = splitter_.nextLive(vreg, 0);
      if (next != kNever && problem_.grantedTo(vreg) != Reg::None) {
        allocation.pieces.append({next, problem_.grantedTo(vreg)});
        continue;
      }
      for (const Coloured& part : coloured[vreg]) {
        if (next < part.life.from) addStackPiece(vreg, next, losses[vreg], allocation);
        allocation.pieces.append({part.life.from, part.reg});
        next = splitter_.nextLive(vreg, part.life.to);
      }
      if (next != kNever) addStackPiece(vreg, next, losses[vreg], allocation);
    }
  }

  /// Each loss lies within those before it that it meets, so the last is the one to blame.
  static void addStackPiece(VReg vreg, Position from, std::span<const Loss> losses, Allocation& allocation) {
    const auto loss = std::find_if(losses.rbegin(), losses.rend(),
                                   [&](const Loss& each) { return each.life.from <= from && from < each.life.to; });
    allocation.pieces.append({from, {}});
    allocation.spills.push_back({loss->cause, vreg, from, loss->contestedAt});
  }

  const Problem& problem_;
  Splitter splitter_;
  std::vector<Round>* rounds_;
  std::map<VReg, Reg> byHand_;
  Budget budget_;
  Grouped<VReg, Coloured>::Entries coloured_;
  Grouped<VReg, Loss>::Entries losses_;
};

}  // namespace

ColouringOutcome colour(const Problem& problem, std::span<const HandChoice> byHand, Allocation& allocation,
                        std::vector<Round>* rounds) {
  return Colouring(problem, byHand, rounds).run(allocation);
}

bool findFirstGraphs(const Problem& problem, std::vector<Round>& rounds) {
  return Colouring(problem, {}, &rounds).recordFirstGraphs();
}

}  // namespace spillway::regalloc
