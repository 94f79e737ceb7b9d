#include <algorithm>
#include <queue>
#include <tuple>
#include <vector>

#include "core/opt/passes.h"
#include "core/ssa/block_order.h"
#include "core/ssa/loop_forest.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;

/// The blocks from which every path ends in a trap or in the interpreter.
IdMap<BlockId, bool> findDoomed(const ssa::Function& function) {
  IdMap<BlockId, bool> isDoomed(function.blocks.size());
  for (uint32_t index = function.blocks.size(); index-- > 0;) {
    const ssa::Block& block = function.blocks[BlockId{index}];
    const auto leadsToDoom = [&](BlockId next) -> bool { return isDoomed[next]; };
    isDoomed[BlockId{index}] = function.opOf(block.terminator()) != Op::Ret &&
                               std::all_of(block.successors.begin(), block.successors.end(), leadsToDoom);
  }
  return isDoomed;
}

/// Of the blocks whose predecessors are all placed, the next is one in the deepest loop that is still open. So a loop
/// is finished before any of its exits. Then the usual goes before the rare, and otherwise the order stays.
std::vector<BlockId> findLayout(const ssa::Function& function, const IdMap<BlockId, bool>& isDoomed) {
  const ssa::LoopForest loops(function, ssa::Dominators(function));
  IdMap<BlockId, uint32_t> waitingFor(function.blocks.size());
  for (const BlockId block : function.blocks.ids()) {
    for (const BlockId from : function.blocks[block].predecessors) waitingFor[block] += from < block ? 1 : 0;
  }

  using Rank = std::tuple<bool, int64_t, bool, BlockId>;
  const auto rankOf = [&](BlockId block) -> Rank {
    const bool opensLoop = loops.loopOf(block) != kNo<LoopId> && loops[loops.loopOf(block)].header == block;
    return {isDoomed[block], (opensLoop ? 1 : 0) - int64_t{loops.depthOf(block)}, function.blocks[block].isRare, block};
  };
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> ready;
  ready.push(rankOf(ssa::kEntry));
  std::vector<BlockId> order;
  while (!ready.empty()) {
    order.push_back(std::get<BlockId>(ready.top()));
    ready.pop();
    for (const BlockId next : function.blocks[order.back()].successors) {
      if (next > order.back() && --waitingFor[next] == 0) ready.push(rankOf(next));
    }
  }
  return order;
}

}  // namespace

void layOutBlocks(ssa::Function& function, Context& context) {
  if (function.blocks.size() < 3) return;
  const IdMap<BlockId, bool> isDoomed = findDoomed(function);
  for (const BlockId id : function.blocks.ids()) {
    const ssa::Block& block = function.blocks[id];
    if (isDoomed[id] && block.predecessors.size() == 1 && !isDoomed[block.predecessors[0]]) {
      context.remark(function.origins[block.code.front()].line, "cold code moved to the function's end");
    }
  }
  renumberBlocks(function, findLayout(function, isDoomed));
}

}  // namespace spillway::opt
