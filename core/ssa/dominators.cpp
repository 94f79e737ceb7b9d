#include "core/ssa/dominators.h"

#include <algorithm>

namespace spillway::ssa {
namespace {

// Semi-NCA (Georgiadis, Tarjan and Werneck). The simpler iterative method is quadratic on a long chain of early exits.
// Blocks go by the numbers at which a depth-first search first meets them.
class SemiNca {
 public:
  struct Node {
    BlockId block;
    uint32_t dominator;  // starts as the parent in the search
    uint32_t ancestor;   // the same, until paths are compressed
    uint32_t semidominator;
    uint32_t leastOnPath;  // the least semidominator from here up to `ancestor`
  };

  explicit SemiNca(const Function& function) : function_(function), numbers_(function.blocks.size(), kUnseen) {}

  std::vector<Node> run() {
    search();
    for (auto number = static_cast<uint32_t>(nodes_.size()) - 1; number > 0; --number) findSemidominator(number);
    for (Node& node : nodes_) {
      while (node.dominator > node.semidominator) node.dominator = nodes_[node.dominator].dominator;
    }
    return std::move(nodes_);
  }

 private:
  static constexpr uint32_t kUnseen = UINT32_MAX;

  void search() {
    std::vector<std::pair<BlockId, uint32_t>> pending = {{kEntry, 0}};
    while (!pending.empty()) {
      const auto [block, parent] = pending.back();
      pending.pop_back();
      if (numbers_[block] != kUnseen) continue;
      const auto number = static_cast<uint32_t>(nodes_.size());
      numbers_[block] = number;
      nodes_.push_back({block, parent, parent, number, number});
      for (const BlockId successor : function_.blocks[block].successors) pending.emplace_back(successor, number);
    }
  }

  void findSemidominator(uint32_t number) {
    Node& node = nodes_[number];
    for (const BlockId predecessor : function_.blocks[node.block].predecessors) {
      node.semidominator = std::min(node.semidominator, leastAbove(numbers_[predecessor], number));
    }
    node.leastOnPath = node.semidominator;
  }

  /// The least semidominator among `start` and its ancestors that are numbered above `current`.
  uint32_t leastAbove(uint32_t start, uint32_t current) {
    if (start <= current) return start;
    path_.clear();
    for (uint32_t at = start; nodes_[at].ancestor > current; at = nodes_[at].ancestor) path_.push_back(at);
    for (auto at = path_.rbegin(); at != path_.rend(); ++at) {
      Node& node = nodes_[*at];
      node.leastOnPath = std::min(node.leastOnPath, nodes_[node.ancestor].leastOnPath);
      node.ancestor = nodes_[node.ancestor].ancestor;
    }
    return nodes_[start].leastOnPath;
  }

  const Function& function_;
  IdMap<BlockId, uint32_t> numbers_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> path_;
};

}  // namespace

Dominators::Dominators(const Function& function)
    : subtrees_(function.blocks.size(), {0, 1}),
      preorder_(function.blocks.size(), kEntry),
      parents_(function.blocks.size()) {
  const Stopwatch::Aside timed(function.stopwatch, "dominators");
  const std::vector<SemiNca::Node> nodes = SemiNca(function).run();

  for (const SemiNca::Node& node : nodes) parents_[node.block] = nodes[node.dominator].block;

  // A block's number is above its dominator's, so sizes can be summed backwards and places handed out forwards.
  for (uint32_t index = function.blocks.size() - 1; index > 0; --index) {
    subtrees_[parents_[BlockId{index}]].count += subtrees_[BlockId{index}].count;
  }
  IdMap<BlockId, uint32_t> nextFree(function.blocks.size(), 1);
  for (uint32_t index = 1; index < function.blocks.size(); ++index) {
    const BlockId block{index};
    subtrees_[block].first = nextFree[parents_[block]];
    nextFree[parents_[block]] += subtrees_[block].count;
    nextFree[block] = subtrees_[block].first + 1;
    preorder_[subtrees_[block].first] = block;
  }
}

}  // namespace spillway::ssa
