#pragma once

#include <cstdint>
#include <vector>

#include "core/analysis/graph.h"

namespace spillway::analysis {

/// The dominator tree and the frontiers, by the iteration of Cooper, Harvey and Kennedy.
struct Dominance {
  /// Every block must be reachable, and no edge may go to the entry.
  static Dominance of(const Successors& successors);

  /// Whether every path to `b` goes through `a`. A block dominates itself.
  bool dominates(uint32_t a, uint32_t b) const { return tree.isAncestor(a, b); }
  /// From the entry down to the block itself.
  std::vector<uint32_t> dominatorsOf(uint32_t block) const;

  std::vector<uint32_t> parents;  // the immediate dominators. The entry has kNone
  std::vector<Set> children;
  /// Where a block's dominance ends: it dominates a predecessor of each of these, but does not strictly dominate that.
  std::vector<Set> frontiers;
  DepthFirst tree;
};

}  // namespace spillway::analysis
