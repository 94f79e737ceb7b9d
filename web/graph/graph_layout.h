#pragma once

#include <cstdint>
#include <span>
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

  float middleAcross() const { return (min.across + max.across) / 2; }
};

/// Blocks in layers, and a frame around each loop that holds nothing else. The edges that close loops run back on the
/// low side of the blocks, and those that skip layers run on the high side, so none passes through a block.
struct GraphLayout {
  struct Edge {
    uint32_t from = 0;
    uint32_t to = 0;
    bool closesLoop = false;
    std::vector<GraphPoint> path = {};
    GraphPoint labelAt = {};
  };

  struct Frame {
    BlockRanks::Loop loop;
    GraphBox box;
  };

  /// The lengths are in CSS pixels. `gap` is between layers, where the edges have their labels.
  static GraphLayout of(const analysis::Successors& successors, const BlockRanks& ranks,
                        std::span<const GraphPoint> sizes, float gap);
  /// Each block is centred on its children.
  static GraphLayout ofTree(const analysis::Successors& children, std::span<const GraphPoint> sizes, float gap);

  static constexpr float kMargin = 8;
  static constexpr float kBlockGap = 14;
  static constexpr float kStub = 7;  // of an edge, which leaves and meets a block at a right angle

  std::vector<GraphBox> blocks;
  std::vector<Edge> edges;  // by their blocks, and in the order of each one's successors
  std::vector<Frame> frames;
  GraphPoint size;
};

}  // namespace spillway::web
