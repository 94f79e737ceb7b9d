#pragma once

#include <cstdint>
#include <vector>

#include "core/analysis/graph.h"

namespace spillway::analysis {

/// A graph's loops, by Havlak's method. One with a single way in is the natural loop of all the back edges to its
/// header. One with several is irreducible, and its header is merely the block that a search meets first.
struct LoopNest {
  struct Loop {
    uint32_t header = 0;
    uint32_t parent = kNone;  // the loop around it
    bool isIrreducible = false;
  };

  static LoopNest of(const Successors& successors);

  /// Or kNone.
  uint32_t loopHeadedBy(uint32_t block) const {
    return innermost[block] != kNone && loops[innermost[block]].header == block ? innermost[block] : kNone;
  }
  bool contains(uint32_t loop, uint32_t block) const;
  bool isBackEdge(uint32_t from, uint32_t to) const {
    return loopHeadedBy(to) != kNone && contains(loopHeadedBy(to), from);
  }
  /// 1 for an outermost loop.
  uint32_t depthOf(uint32_t loop) const;

  std::vector<Loop> loops;          // each comes before those around it
  std::vector<uint32_t> innermost;  // the loop of each block, or kNone
};

struct LoopBlocks {
  Set all;      // with those of the loops within
  Set entries;  // those that control can come to from outside
  Set latches;  // those that go back to the header
};

LoopBlocks blocksOf(uint32_t loop, const LoopNest& nest, const std::vector<Set>& predecessors);

}  // namespace spillway::analysis
