#pragma once

#include <cstdint>
#include <vector>

#include "web/graph/block_ranks.h"

namespace spillway::web {

/// A place in a drawing of a graph, which may be turned either way: control flows along it.
struct GraphPoint {
  float along = 0;
  float across = 0;
};

struct GraphBox {
  GraphPoint min;
  GraphPoint max;
};

/// Blocks in layers, and a frame around each loop that holds nothing else. The edges that close loops run back on the
/// low side of the blocks, and those that skip layers run on the high side, so none passes through a block.
struct GraphLayout {
  struct Edge {
    uint32_t from = 0;
    uint32_t to = 0;
    bool closesLoop = false;
    std::vector<GraphPoint> path;
  };

  struct Frame {
    BlockRanks::Loop loop;
    GraphBox box;
  };

  /// All blocks have one size. The lengths are in CSS pixels.
  static GraphLayout of(const Successors& successors, const BlockRanks& ranks, GraphPoint blockSize);

  std::vector<GraphBox> blocks;
  std::vector<Edge> edges;
  std::vector<Frame> frames;
  GraphPoint size;
};

}  // namespace spillway::web
