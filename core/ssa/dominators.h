#pragma once

#include <vector>

#include "core/ssa/function.h"

namespace spillway::ssa {

/// The dominator tree of a function in which every block is reachable.
class Dominators {
 public:
  explicit Dominators(const Function& function);

  /// Whether every path to `b` goes through `a`. A block dominates itself.
  bool dominates(BlockId a, BlockId b) const {
    return subtrees_[b].first >= subtrees_[a].first && subtrees_[b].first < subtrees_[a].end();
  }

  /// The nearest block that dominates it, other than itself. The entry has itself.
  BlockId parentOf(BlockId block) const { return parents_[block]; }
  uint32_t placeInPreorder(BlockId block) const { return subtrees_[block].first; }

  /// Each block, followed at once by all that it dominates.
  const std::vector<BlockId>& preorder() const { return preorder_; }

 private:
  IdMap<BlockId, Slice> subtrees_;  // of preorder_
  std::vector<BlockId> preorder_;
  IdMap<BlockId, BlockId> parents_;
};

}  // namespace spillway::ssa
