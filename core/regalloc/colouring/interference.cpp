#include "core/regalloc/colouring/interference.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace spillway::regalloc {
namespace {

using lir::VReg;

/// Sweeps over the ranges of all nodes, and joins each to those that are live where it starts.
class EdgeFinder {
 public:
  EdgeFinder(const Graph& graph, const Splitter& splitter, Budget& budget) : graph_(graph), budget_(budget) {
    for (const NodeId id : graph.nodes.ids()) {
      const Node& node = graph.nodes[id];
      splitter.forEachRange(node.vreg, node.life, [&](Range range) {
        spans_.push_back({range, id, range.from == node.life.from});
      });
    }
    std::sort(spans_.begin(), spans_.end(), [](const Span& a, const Span& b) {
      return std::tie(a.range.from, a.isFirst, a.node) < std::tie(b.range.from, b.isFirst, b.node);
    });
    budget.spend(spans_.size());
  }

  std::optional<Grouped<NodeId, NodeId>> run() {
    for (const Span& span : spans_) {
      const bool isWhole = graph_.nodes[span.node].grain == Node::Grain::Whole;
      const size_t before = edges_.size();
      // In SSA form, two whole values meet only if one is live where the other is defined.
      if (span.isFirst || !isWhole) meet(span, wholes_);
      meet(span, parts_);
      (isWhole ? wholes_ : parts_).push_back(span);
      // Only a node that comes back after a hole can meet another for a second time.
      if (span.isFirst) distinct_ += edges_.size() - before;
      if (edges_.size() > 2 * kMostEdges) dropRepeats();
      if (distinct_ > kMostEdges || budget_.isSpent()) return std::nullopt;
    }
    if (distinct_ < edges_.size()) dropRepeats();
    if (distinct_ > kMostEdges) return std::nullopt;
    return ascendingLists();
  }

 private:
  struct Span {
    Range range;
    NodeId node;
    bool isFirst;
  };

  void meet(const Span& span, std::vector<Span>& live) {
    std::erase_if(live, [&](const Span& other) { return other.range.to <= span.range.from; });
    for (const Span& other : live)
      edges_.emplace_back(std::min(span.node, other.node), std::max(span.node, other.node));
    budget_.spend(live.size());
  }

  /// The graph is its own transpose, and transposing sorts each list.
  Grouped<NodeId, NodeId> ascendingLists() {
    edges_.reserve(2 * distinct_);
    for (size_t i = 0; i < distinct_; ++i) edges_.emplace_back(edges_[i].second, edges_[i].first);
    const Grouped<NodeId, NodeId> unsorted(graph_.nodes.size(), edges_);
    edges_.clear();
    for (const NodeId node : graph_.nodes.ids()) {
      for (const NodeId neighbour : unsorted[node]) edges_.emplace_back(neighbour, node);
    }
    return {graph_.nodes.size(), edges_};
  }

  void dropRepeats() {
    std::sort(edges_.begin(), edges_.end());
    edges_.erase(std::unique(edges_.begin(), edges_.end()), edges_.end());
    distinct_ = edges_.size();
  }

  const Graph& graph_;
  Budget& budget_;
  std::vector<Span> spans_;
  std::vector<Span> wholes_;  // those of whole values that may still be live
  std::vector<Span> parts_;   // and the others
  Grouped<NodeId, NodeId>::Entries edges_;
  size_t distinct_ = 0;  // at least so many
};

/// Lists the copies that the code would make if no two nodes shared a register.
class MoveFinder {
 public:
  MoveFinder(const Graph& graph, const Problem& problem, const Splitter& splitter)
      : graph_(graph), function_(problem.function), loops_(problem.loops), splitter_(splitter) {}

  IdMap<MoveId, NodeMove> run() {
    for (const lir::BlockId block : function_.blocks.ids()) visit(block);
    std::stable_sort(moves_.begin(), moves_.end(),
                     [](const NodeMove& a, const NodeMove& b) { return a.weight > b.weight; });
    return std::move(moves_);
  }

 private:
  NodeId nodeAt(VReg vreg, Position position) const {
    const auto node = std::partition_point(graph_.nodes.begin(), graph_.nodes.end(), [&](const Node& each) {
      return each.vreg != vreg ? each.vreg < vreg : each.life.to <= position;
    });
    const bool covers = node != graph_.nodes.end() && node->vreg == vreg && node->life.from <= position;
    return covers ? idAt<NodeId>(node - graph_.nodes.begin()) : kNo<NodeId>;
  }

  void visit(lir::BlockId block) {
    const Slice instructions = function_.blocks[block].instructions;
    bool mayDivide = function_.makesCalls && function_.predecessors[block].size() == 1;
    for (uint32_t index = instructions.first + 1; index < instructions.end(); ++index) {
      mayDivide = mayDivide && function_.instructions[index].opcode == lir::Opcode::Copy;
      visit(index, mayDivide);
    }
    const uint32_t last = instructions.end() - 1;
    for (const lir::BlockId successor : function_.successors[block]) {
      const Position start = rangeOf(function_.blocks[successor]).from;
      for (const lir::Phi& phi : function_.phisOf(successor))
        add(nodeAt(phi.result, start), nodeAt(function_.inputFrom(block, phi), earlyOf(last + 1) - 1), last);
    }
  }

  void visit(uint32_t index, bool mayDivide) {
    const lir::Instruction& instruction = function_.instructions[index];
    const std::span<const lir::Operand> operands = function_.operandsOf(instruction);
    for (const lir::Operand& operand : operands) {
      const bool isUse = operand.access == lir::Access::Use;
      if (operand.constraint == lir::Constraint::Fixed) {
        add(nodeAt(operand.vreg, isUse ? earlyOf(index) - 1 : afterOf(index)), operand.fixed, index);
      } else if (operand.constraint == lir::Constraint::Tied) {
        const NodeId source = nodeAt(operand.vreg, earlyOf(index) - 1);
        const bool divides =
            mayDivide && source != kNo<NodeId> && splitter_.firstCallAcross(graph_.nodes[source]) == kNever;
        add(nodeAt(operands[0].vreg, lateOf(index)), source, index,
            divides ? NodeMove::Is::Divider : NodeMove::Is::Plain);
      } else if (isUse && instruction.opcode == lir::Opcode::Add) {
        add(nodeAt(operands[0].vreg, lateOf(index)), nodeAt(operand.vreg, earlyOf(index)), index, NodeMove::Is::Hint);
      }
    }
  }

  void add(NodeId to, NodeId from, uint32_t index, NodeMove::Is is = NodeMove::Is::Plain) {
    if (to == kNo<NodeId> || from == kNo<NodeId> || to == from) return;
    moves_.add({to, from, Reg::None, is, index, loops_.weightAt(earlyOf(index))});
  }

  void add(NodeId node, lir::Location fixed, uint32_t index) {
    if (node == kNo<NodeId> || !fixed.isRegister()) return;
    if (std::find(graph_.colours.begin(), graph_.colours.end(), fixed.reg()) == graph_.colours.end()) return;
    moves_.add({node, kNo<NodeId>, fixed.reg(), NodeMove::Is::Plain, index, loops_.weightAt(earlyOf(index))});
  }

  const Graph& graph_;
  const lir::Function& function_;
  const Loops& loops_;
  const Splitter& splitter_;
  IdMap<MoveId, NodeMove> moves_;
};

bool overlaps(std::span<const Range> ranges, Range range) {
  const auto next =
      std::partition_point(ranges.begin(), ranges.end(), [&](Range each) { return each.to <= range.from; });
  return next != ranges.end() && next->from < range.to;
}

}  // namespace

std::optional<Graph> buildGraph(std::span<const Node> nodes, std::vector<Reg> colours, const Problem& problem,
                                const Splitter& splitter, Budget& budget) {
  Graph graph = {.registerClass = classOf(problem.function.vregs[nodes.front().vreg].kind),
                 .colours = std::move(colours)};
  for (Node node : nodes) {
    splitter.forEachRange(node.vreg, node.life, [&](Range range) {
      for (const Reg reg : graph.colours) {
        if (overlaps(problem.lifetimes.blocked[static_cast<size_t>(reg)], range)) node.forbidden.add(reg);
      }
    });
    graph.nodes.add(node);
  }
  std::optional<Grouped<NodeId, NodeId>> neighbours = EdgeFinder(graph, splitter, budget).run();
  if (!neighbours) return std::nullopt;
  graph.neighbours = std::move(*neighbours);
  graph.moves = MoveFinder(graph, problem, splitter).run();
  budget.spend(problem.function.instructions.size());
  return graph;
}

}  // namespace spillway::regalloc
