#include "web/graph/graph_layout.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/skyline.h"

namespace spillway::web {
namespace {

constexpr float kMargin = 8;
constexpr float kBlockGap = 12;
constexpr float kRankGap = 26;
constexpr float kTrackGap = 9;
constexpr float kStub = 7;          // of an edge, which leaves and meets a block at a right angle
constexpr float kFramePadding = 8;  // at its end, and on its high side
constexpr float kFrameOpening = 16;
constexpr float kLoopWidth = 30;  // on the low side, for a frame's title and the edges that close its loop

class Arranger {
 public:
  Arranger(const Successors& successors, const BlockRanks& ranks, GraphPoint blockSize)
      : successors_(successors),
        ranks_(ranks),
        blockSize_(blockSize),
        layers_(ranks.rankCount),
        columns_(successors.size()) {
    for (uint32_t block = 0; block < successors.size(); ++block) layers_[rankOf(block)].blocks.push_back(block);
    for (const BlockRanks::Loop& loop : ranks.loops) {
      layers_[loop.firstRank].opens = &loop;
      layers_[loop.lastRank].closedHeight = loop.height;
      lowSide_ = std::max(lowSide_, kMargin + kLoopWidth * static_cast<float>(loop.height));
    }
  }

  GraphLayout run() {
    placeLayers();
    chooseColumns();
    for (uint32_t block = 0; block < successors_.size(); ++block) placeBlock(block);
    placeTracksAndFrames();
    for (uint32_t from = 0; from < successors_.size(); ++from) {
      for (const uint32_t to : successors_[from]) {
        const bool closesLoop = rankOf(to) <= rankOf(from);
        layout_.edges.push_back({from, to, closesLoop, closesLoop ? pathBack(from, to) : pathOnwards(from, to)});
      }
    }
    return std::move(layout_);
  }

 private:
  struct Layer {
    std::vector<uint32_t> blocks;
    const BlockRanks::Loop* opens = nullptr;
    uint32_t closedHeight = 0;  // of the outermost loop that ends here
    // Edges change sides only between one layer's end and the next one's start.
    float start = 0;
    float blocksStart = 0;
    float end = 0;
  };

  uint32_t rankOf(uint32_t block) const { return ranks_.rankOf[block]; }
  float acrossOf(uint32_t column) const {
    return lowSide_ + (blockSize_.across + kBlockGap) * static_cast<float>(column);
  }
  float endOfFrame(const Layer& last, uint32_t height) const {
    return last.blocksStart + blockSize_.along + kStub + kFramePadding * static_cast<float>(height);
  }

  void placeLayers() {
    float along = kMargin - kStub;
    for (Layer& layer : layers_) {
      layer.start = along;
      layer.blocksStart = along + kStub + (layer.opens ? kFrameOpening : 0);
      layer.end = endOfFrame(layer, layer.closedHeight);
      layout_.size.along = layer.end + kMargin;
      along = layer.end + kRankGap - kStub;
    }
  }

  // A block goes straight after its lowest predecessor in the layer before, if that place is free.
  void chooseColumns() {
    std::vector<uint32_t> wanted(successors_.size(), UINT32_MAX);
    for (uint32_t rank = 0; rank < layers_.size(); ++rank) {
      std::vector<uint32_t>& blocks = layers_[rank].blocks;
      std::stable_sort(blocks.begin(), blocks.end(), [&](uint32_t a, uint32_t b) { return wanted[a] < wanted[b]; });
      uint32_t free = 0;
      for (const uint32_t block : blocks) {
        const bool hasWish = wanted[block] != UINT32_MAX && !layers_[rank].opens;
        columns_[block] = hasWish ? std::max(free, wanted[block]) : free;
        free = columns_[block] + 1;
        for (const uint32_t to : successors_[block]) {
          if (rankOf(to) == rank + 1) wanted[to] = std::min(wanted[to], columns_[block]);
        }
      }
      layOnHighSide(rank, rank + 1, acrossOf(free) - kBlockGap);
    }
  }

  void placeBlock(uint32_t block) {
    const GraphPoint min{layers_[rankOf(block)].blocksStart, acrossOf(columns_[block])};
    layout_.blocks.push_back({min, {min.along + blockSize_.along, min.across + blockSize_.across}});
  }

  float layOnHighSide(uint32_t firstRank, uint32_t endRank, float thickness) {
    const float across = highSide_.lay(firstRank, endRank, thickness);
    layout_.size.across = std::max(layout_.size.across, across + kMargin);
    return across;
  }

  // All edges to a block share one track. A frame goes before a track as long as itself, which only passes its loop.
  void placeTracksAndFrames() {
    std::vector<uint32_t> skipped(successors_.size());
    for (uint32_t from = 0; from < successors_.size(); ++from) {
      for (const uint32_t to : successors_[from]) {
        if (rankOf(to) > rankOf(from)) skipped[to] = std::max(skipped[to], rankOf(to) - rankOf(from) - 1);
      }
    }
    std::multimap<uint32_t, std::pair<const BlockRanks::Loop*, uint32_t>> byLength;
    for (const BlockRanks::Loop& loop : ranks_.loops) byLength.insert({loop.lastRank - loop.firstRank + 1, {&loop, 0}});
    for (uint32_t to = 0; to < successors_.size(); ++to) {
      if (skipped[to] > 0) byLength.insert({skipped[to], {nullptr, to}});
    }
    tracks_.resize(successors_.size());
    for (const auto& [length, item] : byLength) {
      const auto [loop, to] = item;
      if (loop) {
        placeFrame(*loop);
      } else {
        tracks_[to] = layOnHighSide(rankOf(to) - length, rankOf(to), kTrackGap);
      }
    }
  }

  float lowEdgeOf(const BlockRanks::Loop& loop) const {
    return lowSide_ - kLoopWidth * static_cast<float>(loop.height);
  }

  void placeFrame(const BlockRanks::Loop& loop) {
    const GraphPoint min{layers_[loop.firstRank].blocksStart - kFrameOpening, lowEdgeOf(loop)};
    const GraphPoint max{endOfFrame(layers_[loop.lastRank], loop.height),
                         layOnHighSide(loop.firstRank, loop.lastRank + 1, kFramePadding)};
    layout_.frames.push_back({loop, {min, max}});
  }

  GraphPoint pointIn(uint32_t block, float along, float across) const {
    const GraphPoint min = layout_.blocks[block].min;
    return {min.along + along * blockSize_.along, min.across + across * blockSize_.across};
  }

  // A block's first way out leaves from its middle, and the others from beside that.
  std::vector<GraphPoint> pathOnwards(uint32_t from, uint32_t to) const {
    const GraphPoint start = pointIn(from, 1, successors_[from][0] == to ? 0.5f : 0.8f);
    const GraphPoint end = pointIn(to, 0, 0.5f);
    std::vector<GraphPoint> path = {start, {layers_[rankOf(from)].end, start.across}};
    if (rankOf(to) > rankOf(from) + 1) {
      path.push_back({layers_[rankOf(from) + 1].start, tracks_[to]});
      path.push_back({layers_[rankOf(to) - 1].end, tracks_[to]});
    }
    path.push_back({layers_[rankOf(to)].start, end.across});
    path.push_back(end);
    return path;
  }

  std::vector<GraphPoint> pathBack(uint32_t from, uint32_t header) const {
    const float track = lowEdgeOf(*layers_[rankOf(header)].opens) + kLoopWidth - kBlockGap;
    const GraphPoint end = pointIn(header, 0.25f, 0);
    std::vector<GraphPoint> path = {pointIn(from, 0.75f, 0)};
    // Other blocks may be in the way.
    if (columns_[from] > 0) {
      const GraphPoint start = pointIn(from, 1, 0.2f);
      path = {start, {start.along + kStub, start.across}};
    }
    path.push_back({path.back().along, track});
    path.push_back({end.along, track});
    path.push_back(end);
    return path;
  }

  const Successors& successors_;
  const BlockRanks& ranks_;
  GraphPoint blockSize_;
  std::vector<Layer> layers_;
  std::vector<uint32_t> columns_;
  std::vector<float> tracks_;
  float lowSide_ = kMargin;
  Skyline highSide_;
  GraphLayout layout_;
};

}  // namespace

GraphLayout GraphLayout::of(const Successors& successors, const BlockRanks& ranks, GraphPoint blockSize) {
  return Arranger(successors, ranks, blockSize).run();
}

}  // namespace spillway::web
