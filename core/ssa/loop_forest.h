#pragma once

#include <vector>

#include "core/ssa/dominators.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

enum class LoopId : uint32_t {};

/// A header, and all that can reach one of its back edges without passing it. A cycle with two ways in is no loop.
struct Loop {
  BlockId header{};
  LoopId parent = kNo<LoopId>;
  uint32_t depth = 1;
  std::vector<BlockId> blocks;  // in order, without those of the loops within
  Slice subtree;                // itself and the loops within, in a preorder of the forest

  bool isInnermost() const { return subtree.count == 1; }
};

/// A function's loops. Each comes before the one around it.
class LoopForest {
 public:
  LoopForest(const Function& function, const Dominators& dominators);

  const Loop& operator[](LoopId id) const { return loops_[id]; }
  IdRange<LoopId> ids() const { return loops_.ids(); }
  uint32_t size() const { return loops_.size(); }

  /// The innermost loop around a block, if any. A block that is newer than the forest is in none.
  LoopId loopOf(BlockId block) const { return indexOf(block) < loopOf_.size() ? loopOf_[block] : kNo<LoopId>; }
  uint32_t depthOf(BlockId block) const { return loopOf(block) == kNo<LoopId> ? 0 : loops_[loopOf(block)].depth; }
  bool contains(LoopId loop, BlockId block) const {
    return loopOf(block) != kNo<LoopId> &&
           loops_[loopOf(block)].subtree.first - loops_[loop].subtree.first < loops_[loop].subtree.count;
  }

 private:
  void findBody(const Function& function, LoopId loop, std::vector<BlockId>& pending);
  LoopId outermostAround(LoopId loop);
  void number();

  IdMap<LoopId, Loop> loops_;
  IdMap<BlockId, LoopId> loopOf_;
  IdMap<LoopId, LoopId> ancestors_;  // shortcuts outwards, while the forest is built
};

/// Whether any edge goes backwards. It is far cheaper to ask than a forest is to build.
bool hasCycle(const Function& function);

}  // namespace spillway::ssa
