#include "web/graph/graph_layout.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/skyline.h"

namespace spillway::web {
namespace {

constexpr float kMargin = GraphLayout::kMargin;
constexpr float kBlockGap = GraphLayout::kBlockGap;
constexpr float kStub = GraphLayout::kStub;
constexpr float kTrackGap = 14;
constexpr float kFramePadding = 8;  // at its end, and on its high side
constexpr float kFrameOpening = 16;
constexpr float kLoopWidth = 30;  // on the low side, for a frame's title and the edges that close its loop
constexpr float kLaneGap = 7;
constexpr size_t kMostLanes = 12;  // after one layer. Further edges share the last
constexpr float kLabelLead = 24;   // along a track, from where an edge joins it to its label

/// Where things of these breadths start, in this order and without overlapping, each as near its wish as may be.
std::vector<float> pack(std::span<const float> wishes, std::span<const float> breadths) {
  struct Huddle {
    size_t count;
    float sumOfWishes;  // for where its first starts
    float breadth;

    float start() const { return sumOfWishes / static_cast<float>(count); }
  };
  std::vector<Huddle> huddles;
  for (size_t index = 0; index < wishes.size(); ++index) {
    Huddle last = {1, wishes[index], breadths[index] + kBlockGap};
    for (; !huddles.empty() && huddles.back().start() + huddles.back().breadth > last.start(); huddles.pop_back()) {
      const Huddle& before = huddles.back();
      last = {before.count + last.count,
              before.sumOfWishes + last.sumOfWishes - before.breadth * static_cast<float>(last.count),
              before.breadth + last.breadth};
    }
    huddles.push_back(last);
  }
  std::vector<float> starts;
  for (const Huddle& huddle : huddles) {
    starts.push_back(huddle.start());
    for (size_t member = 1; member < huddle.count; ++member)
      starts.push_back(starts.back() + breadths[starts.size() - 1] + kBlockGap);
  }
  return starts;
}

class Arranger {
 public:
  Arranger(const analysis::Successors& successors, const BlockRanks& ranks, std::span<const GraphPoint> sizes,
           float gap)
      : successors_(successors), ranks_(ranks), sizes_(sizes), gap_(gap), layers_(ranks.rankCount) {
    layout_.blocks.resize(successors.size());
    for (uint32_t block = 0; block < successors.size(); ++block) {
      Layer& layer = layers_[rankOf(block)];
      layer.blocks.push_back(block);
      layer.thickness = std::max(layer.thickness, sizes[block].along);
      for (const uint32_t to : successors[block]) layout_.edges.push_back({block, to, rankOf(to) <= rankOf(block)});
    }
    for (const BlockRanks::Loop& loop : ranks.loops) {
      layers_[loop.firstRank].opens = &loop;
      layers_[loop.lastRank].closedHeight = loop.height;
    }
  }

  GraphLayout run() {
    placeAcross();
    placeAlong();
    makeRoomOnLowSide();
    placeTracksAndFrames();
    choosePorts();
    chooseLanes();
    for (size_t index = 0; index < layout_.edges.size(); ++index) {
      GraphLayout::Edge& edge = layout_.edges[index];
      edge.closesLoop ? routeBack(edge) : routeOnwards(edge, ports_[index]);
    }
    return std::move(layout_);
  }

 private:
  struct Layer {
    std::vector<uint32_t> blocks;  // from the low side, once they are placed
    float thickness = 0;
    const BlockRanks::Loop* opens = nullptr;
    uint32_t closedHeight = 0;  // of the outermost loop that ends here
    float lowEdge = 0;          // of the loop that it opens
    // Edges change sides only between one layer's end and the next one's start.
    float start = 0;
    float blocksStart = 0;
    float firstLane = 0;  // along which an edge passes other blocks of the layer, on its way to a track
    float end = 0;
  };

  /// Where across an edge leaves the end of one block, and meets the start of the other; and where along its lane is.
  struct Ports {
    float out = 0;
    float in = 0;
    float lane = 0;
  };

  uint32_t rankOf(uint32_t block) const { return ranks_.rankOf[block]; }
  const Layer& layerOf(uint32_t block) const { return layers_[rankOf(block)]; }
  static float endOfFrame(const Layer& last, uint32_t height) {
    return last.blocksStart + last.thickness + kStub + kFramePadding * static_cast<float>(height);
  }

  void placeAlong() {
    std::vector<size_t> laneCounts(layers_.size());
    for (const GraphLayout::Edge& edge : layout_.edges) laneCounts[rankOf(edge.from)] += needsLane(edge) ? 1 : 0;
    float along = kMargin - kStub;
    for (size_t rank = 0; rank < layers_.size(); ++rank) {
      Layer& layer = layers_[rank];
      layer.start = along;
      layer.blocksStart = along + kStub + (layer.opens ? kFrameOpening : 0);
      layer.end = endOfFrame(layer, layer.closedHeight);
      // The labels go before the lanes.
      layer.firstLane = layer.end + gap_ - 2 * kStub;
      if (laneCounts[rank] > 0)
        layer.end = layer.firstLane + kLaneGap * static_cast<float>(std::min(laneCounts[rank], kMostLanes));
      for (const uint32_t block : layer.blocks) {
        layout_.blocks[block].min.along = layer.blocksStart;
        layout_.blocks[block].max.along = layer.blocksStart + sizes_[block].along;
      }
      layout_.size.along = layer.end + kMargin;
      along = layer.end + gap_ - 2 * kStub;
    }
  }

  // A block wants to be centred on its predecessors in the layer before.
  void placeAcross() {
    struct Pull {
      float sum = 0;
      uint32_t count = 0;
      uint32_t turn = UINT32_MAX;  // siblings go in the order of their parent's edges

      float middle() const { return count == 0 ? 0 : sum / static_cast<float>(count); }
    };
    std::vector<Pull> pulls(successors_.size());
    uint32_t turns = 0;
    for (Layer& layer : layers_) {
      std::stable_sort(layer.blocks.begin(), layer.blocks.end(), [&](uint32_t a, uint32_t b) {
        return std::pair(pulls[a].middle(), pulls[a].turn) < std::pair(pulls[b].middle(), pulls[b].turn);
      });
      std::vector<float> wishes;
      std::vector<float> breadths;
      for (const uint32_t block : layer.blocks) {
        breadths.push_back(sizes_[block].across);
        wishes.push_back(pulls[block].middle() - breadths.back() / 2);
      }
      const std::vector<float> starts = pack(wishes, breadths);
      for (size_t index = 0; index < starts.size(); ++index) {
        const uint32_t block = layer.blocks[index];
        layout_.blocks[block] = {{0, starts[index]}, {0, starts[index] + breadths[index]}};
        for (const uint32_t to : successors_[block]) {
          if (rankOf(to) != rankOf(block) + 1) continue;
          pulls[to] = {pulls[to].sum + layout_.blocks[block].middleAcross(), pulls[to].count + 1,
                       std::min(pulls[to].turn, turns++)};
        }
      }
    }
  }

  // The blocks lie about 0 so far. This moves them over, by as much as they and the loops' frames stand out.
  void makeRoomOnLowSide() {
    float highest = 0;
    for (const GraphBox& box : layout_.blocks) highest = std::max(highest, box.max.across);
    Skyline lowSide;
    for (uint32_t rank = 0; rank < layers_.size(); ++rank)
      lowSide.lay(rank, rank + 1, highest - layout_.blocks[layers_[rank].blocks.front()].min.across);
    for (const BlockRanks::Loop& loop : ranks_.loops)
      layers_[loop.firstRank].lowEdge = highest - lowSide.lay(loop.firstRank, loop.lastRank + 1, kLoopWidth);
    const float shift = lowSide.lay(0, ranks_.rankCount, kMargin) - highest;
    for (GraphBox& box : layout_.blocks) {
      box.min.across += shift;
      box.max.across += shift;
    }
    for (uint32_t rank = 0; rank < layers_.size(); ++rank) {
      layers_[rank].lowEdge += shift;
      layOnHighSide(rank, rank + 1, layout_.blocks[layers_[rank].blocks.back()].max.across);
    }
  }

  float layOnHighSide(uint32_t firstRank, uint32_t endRank, float thickness) {
    const float across = highSide_.lay(firstRank, endRank, thickness);
    layout_.size.across = std::max(layout_.size.across, across + kMargin);
    return across;
  }

  bool skipsLayers(const GraphLayout::Edge& edge) const { return rankOf(edge.to) > rankOf(edge.from) + 1; }

  // All edges to a block share one track. A track goes before a frame as long as itself, since it may be within that.
  void placeTracksAndFrames() {
    std::vector<uint32_t> lengths(successors_.size());
    for (const GraphLayout::Edge& edge : layout_.edges) {
      if (skipsLayers(edge)) lengths[edge.to] = std::max(lengths[edge.to], rankOf(edge.to) - rankOf(edge.from) + 1);
    }
    std::multimap<uint32_t, std::pair<const BlockRanks::Loop*, uint32_t>> byLength;
    for (uint32_t to = 0; to < successors_.size(); ++to) {
      if (lengths[to] > 0) byLength.insert({lengths[to], {nullptr, to}});
    }
    for (const BlockRanks::Loop& loop : ranks_.loops) byLength.insert({loop.lastRank - loop.firstRank + 1, {&loop, 0}});
    tracks_.resize(successors_.size());
    for (const auto& [length, item] : byLength) {
      const auto [loop, to] = item;
      if (loop) {
        placeFrame(*loop);
      } else {
        tracks_[to] = layOnHighSide(rankOf(to) + 1 - length, rankOf(to) + 1, kTrackGap);
      }
    }
  }

  void placeFrame(const BlockRanks::Loop& loop) {
    const Layer& first = layers_[loop.firstRank];
    const GraphPoint max{endOfFrame(layers_[loop.lastRank], loop.height),
                         layOnHighSide(loop.firstRank, loop.lastRank + 1, kFramePadding)};
    layout_.frames.push_back({loop, {{first.blocksStart - kFrameOpening, first.lowEdge}, max}});
  }

  /// A track is reached straight from the side of a block, unless another is in the way.
  bool usesSideOf(uint32_t block, const GraphLayout::Edge& edge) const {
    return skipsLayers(edge) && layerOf(block).blocks.back() == block;
  }

  bool needsLane(const GraphLayout::Edge& edge) const { return skipsLayers(edge) && !usesSideOf(edge.from, edge); }

  // The edges at one end of a block are spread along it in the order of where they go, so that they do not cross.
  void choosePorts() {
    using Ends = std::vector<std::pair<float, float*>>;
    ports_.resize(layout_.edges.size());
    std::vector<Ends> outs(successors_.size());
    std::vector<Ends> ins(successors_.size());
    for (size_t index = 0; index < layout_.edges.size(); ++index) {
      const GraphLayout::Edge& edge = layout_.edges[index];
      if (edge.closesLoop) continue;
      const auto towards = [&](uint32_t other) {
        return skipsLayers(edge) ? tracks_[edge.to] : layout_.blocks[other].middleAcross();
      };
      if (!usesSideOf(edge.from, edge)) outs[edge.from].emplace_back(towards(edge.to), &ports_[index].out);
      if (!usesSideOf(edge.to, edge)) ins[edge.to].emplace_back(towards(edge.from), &ports_[index].in);
    }
    for (uint32_t block = 0; block < successors_.size(); ++block) {
      for (Ends* ends : {&outs[block], &ins[block]}) {
        std::sort(ends->begin(), ends->end());
        const float pitch = sizes_[block].across / static_cast<float>(ends->size());
        for (size_t index = 0; index < ends->size(); ++index)
          *(*ends)[index].second = layout_.blocks[block].min.across + pitch * (static_cast<float>(index) + 0.5f);
      }
    }
  }

  // The edge that starts nearest to the tracks turns first, so that it crosses none of the others.
  void chooseLanes() {
    std::vector<std::vector<std::pair<float, size_t>>> byLayer(layers_.size());
    for (size_t index = 0; index < layout_.edges.size(); ++index) {
      const GraphLayout::Edge& edge = layout_.edges[index];
      if (needsLane(edge)) byLayer[rankOf(edge.from)].emplace_back(-ports_[index].out, index);
    }
    for (size_t rank = 0; rank < layers_.size(); ++rank) {
      std::sort(byLayer[rank].begin(), byLayer[rank].end());
      for (size_t lane = 0; lane < byLayer[rank].size(); ++lane) {
        ports_[byLayer[rank][lane].second].lane =
            layers_[rank].firstLane + kLaneGap * static_cast<float>(std::min(lane, kMostLanes - 1));
      }
    }
  }

  /// How far from a block's corner an edge is, on its side.
  float insetOf(uint32_t block) const { return std::min(10.0f, sizes_[block].along / 4); }

  void routeOnwards(GraphLayout::Edge& edge, Ports ports) const {
    const GraphBox& from = layout_.blocks[edge.from];
    const GraphBox& to = layout_.blocks[edge.to];
    const float track = tracks_[edge.to];
    std::vector<GraphPoint>& path = edge.path;
    if (usesSideOf(edge.from, edge)) {
      const float along = from.max.along - insetOf(edge.from);
      path = {{along, from.max.across}, {along, track}};
      edge.labelAt = {along + kLabelLead, track};
    } else if (skipsLayers(edge)) {
      path = {{from.max.along, ports.out}, {ports.lane, ports.out}, {ports.lane, track}};
      edge.labelAt = {from.max.along + gap_ / 2 - 2, ports.out};
    } else {
      const GraphPoint turn = {layerOf(edge.to).start, ports.in};
      path = {{from.max.along, ports.out}, {layerOf(edge.from).end, ports.out}, turn};
      edge.labelAt = {(path[1].along + turn.along) / 2 - 2, (ports.out + turn.across) / 2};
    }
    if (usesSideOf(edge.to, edge)) {
      const float along = to.min.along + insetOf(edge.to);
      path.insert(path.end(), {{along, track}, {along, to.max.across}});
      return;
    }
    if (skipsLayers(edge))
      path.insert(path.end(), {{layers_[rankOf(edge.to) - 1].end, track}, {layerOf(edge.to).start, ports.in}});
    path.push_back({to.min.along, ports.in});
  }

  void routeBack(GraphLayout::Edge& edge) const {
    const GraphBox& from = layout_.blocks[edge.from];
    const GraphBox& header = layout_.blocks[edge.to];
    const float track = layerOf(edge.to).lowEdge + kLoopWidth - kTrackGap;
    const GraphPoint end = {header.min.along + insetOf(edge.to), header.min.across};
    edge.path = {{from.max.along - insetOf(edge.from), from.min.across}};
    // Other blocks may be in the way.
    if (layerOf(edge.from).blocks.front() != edge.from) {
      const float across = from.min.across + kStub;
      edge.path = {{from.max.along, across}, {endOfFrame(layerOf(edge.from), 0), across}};
    }
    const float turn = edge.path.back().along;
    edge.labelAt = {std::max(turn - kLabelLead, (turn + end.along) / 2), track};
    edge.path.insert(edge.path.end(), {{turn, track}, {end.along, track}, end});
  }

  const analysis::Successors& successors_;
  const BlockRanks& ranks_;
  std::span<const GraphPoint> sizes_;
  float gap_;
  std::vector<Layer> layers_;
  std::vector<float> tracks_;
  std::vector<Ports> ports_;  // parallel to the edges
  Skyline highSide_;
  GraphLayout layout_;
};

}  // namespace

GraphLayout GraphLayout::of(const analysis::Successors& successors, const BlockRanks& ranks,
                            std::span<const GraphPoint> sizes, float gap) {
  return Arranger(successors, ranks, sizes, gap).run();
}

}  // namespace spillway::web
