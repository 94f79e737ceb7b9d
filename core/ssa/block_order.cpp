#include "core/ssa/block_order.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace spillway::ssa {
namespace {

/// Numbers the reachable blocks as a depth-first search leaves them. Only an edge that closes a loop does not descend.
IdMap<BlockId, uint32_t> findPostorderNumbers(const Function& function) {
  constexpr uint32_t kOnPath = UINT32_MAX;
  IdMap<BlockId, uint32_t> numbers(function.blocks.size(), 0);
  std::vector<std::pair<BlockId, size_t>> path = {{kEntry, 0}};
  numbers[kEntry] = kOnPath;
  uint32_t finished = 0;
  while (!path.empty()) {
    auto& [block, next] = path.back();
    const BlockList& successors = function.blocks[block].successors;
    if (next == successors.size()) {
      numbers[block] = ++finished;
      path.pop_back();
    } else if (const BlockId successor = successors[next++]; numbers[successor] == 0) {
      numbers[successor] = kOnPath;
      path.emplace_back(successor, 0);
    }
  }
  return numbers;
}

void renumberPredecessors(Function& function, Block& block, const IdMap<BlockId, BlockId>& renumbered) {
  uint32_t kept = 0;
  for (size_t i = 0; i < block.predecessors.size(); ++i) {
    const BlockId predecessor = renumbered[block.predecessors[i]];
    if (predecessor == kNo<BlockId>) continue;
    for (const ValueId phi : block.phis) function.operandsOf(phi)[kept] = function.operand(phi, i);
    block.predecessors[kept++] = predecessor;
  }
  block.predecessors.truncate(kept);
  for (const ValueId phi : block.phis) function.values[phi].operands.count = kept;
}

}  // namespace

std::vector<BlockId> findBlockOrder(const Function& function) {
  const IdMap<BlockId, uint32_t> postorder = findPostorderNumbers(function);
  const auto forEachForwardEdge = [&](BlockId from, auto visit) {
    for (const BlockId to : function.blocks[from].successors) {
      if (postorder[to] < postorder[from]) visit(to);
    }
  };
  IdMap<BlockId, uint32_t> waitingFor(function.blocks.size(), 0);
  for (const BlockId block : function.blocks.ids()) forEachForwardEdge(block, [&](BlockId to) { ++waitingFor[to]; });

  std::vector<BlockId> order;
  std::priority_queue<BlockId, std::vector<BlockId>, std::greater<>> ready;
  ready.push(kEntry);
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    forEachForwardEdge(order.back(), [&](BlockId to) {
      if (--waitingFor[to] == 0) ready.push(to);
    });
  }
  return order;
}

void renumberBlocks(Function& function, std::span<const BlockId> order) {
  if (order.size() == function.blocks.size() && std::is_sorted(order.begin(), order.end())) return;
  IdMap<BlockId, BlockId> renumbered(function.blocks.size(), kNo<BlockId>);
  IdMap<BlockId, Block> blocks;
  blocks.reserve(order.size());
  for (const BlockId block : order) renumbered[block] = blocks.add(std::move(function.blocks[block]));
  for (Block& block : blocks) {
    for (BlockId& successor : block.successors) successor = renumbered[successor];
    renumberPredecessors(function, block, renumbered);
  }
  function.blocks = std::move(blocks);
}

}  // namespace spillway::ssa
