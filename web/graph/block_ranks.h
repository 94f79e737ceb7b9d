#pragma once

#include <cstdint>
#include <vector>

#include "core/analysis/loops.h"

namespace spillway::web {

/// A graph in layers, such that every edge goes to a later one unless it closes a loop. Each loop has a run of layers
/// to itself, the first of which holds only its header.
struct BlockRanks {
  struct Loop {
    uint32_t header = 0;
    uint32_t firstRank = 0;
    uint32_t lastRank = 0;
    uint32_t height = 1;         // 1, and that of the tallest loop within it
    bool isIrreducible = false;  // it can be entered elsewhere than at its header
  };

  static BlockRanks of(const analysis::Successors& successors, const analysis::LoopNest& nest);

  std::vector<uint32_t> rankOf;
  uint32_t rankCount = 0;
  std::vector<Loop> loops;  // each comes before those around it
};

}  // namespace spillway::web
