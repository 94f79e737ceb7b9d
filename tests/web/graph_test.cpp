#include <algorithm>
#include <map>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/support/compile.h"
#include "tests/web/described.h"
#include "web/graph/graph_feature.h"
#include "web/graph/graph_layout.h"

namespace spillway::web {
namespace {

using testing::ElementsAre;

using analysis::Successors;

constexpr float kLayerGap = 30;

BlockRanks ranksOf(const Successors& graph) { return BlockRanks::of(graph, analysis::LoopNest::of(graph)); }

std::vector<GraphPoint> randomSizes(size_t count, Random& random) {
  std::vector<GraphPoint> sizes(count);
  for (GraphPoint& size : sizes)
    size = {static_cast<float>(20 + random.below(100)), static_cast<float>(20 + random.below(200))};
  return sizes;
}

bool isInside(GraphPoint point, const GraphBox& box) {
  return box.min.along < point.along && point.along < box.max.along && box.min.across < point.across &&
         point.across < box.max.across;
}

GraphPoint between(GraphPoint a, GraphPoint b, float share) {
  return {a.along + (b.along - a.along) * share, a.across + (b.across - a.across) * share};
}

GraphPoint centreOf(const GraphBox& box) { return between(box.min, box.max, 0.5f); }

bool reaches(const Successors& graph, uint32_t from, uint32_t to) {
  std::vector<bool> isSeen(graph.size());
  for (std::vector<uint32_t> pending = graph[from]; !pending.empty();) {
    const uint32_t block = pending.back();
    pending.pop_back();
    if (!isSeen[block]) pending.insert(pending.end(), graph[block].begin(), graph[block].end());
    isSeen[block] = true;
  }
  return isSeen[to];
}

bool crossesABlock(const GraphLayout::Edge& edge, const GraphLayout& layout) {
  constexpr int kSamples = 40;
  for (size_t index = 1; index < edge.path.size(); ++index) {
    for (int sample = 1; sample < kSamples; ++sample) {
      const GraphPoint point = between(edge.path[index - 1], edge.path[index], static_cast<float>(sample) / kSamples);
      if (std::any_of(layout.blocks.begin(), layout.blocks.end(),
                      [&](const GraphBox& box) { return isInside(point, box); }))
        return true;
    }
  }
  return false;
}

void expectReadable(const Successors& graph, const GraphLayout& layout) {
  for (uint32_t block = 0; block < graph.size(); ++block) {
    const GraphPoint centre = centreOf(layout.blocks[block]);
    EXPECT_TRUE(isInside(layout.blocks[block].min, {{}, layout.size}));
    EXPECT_TRUE(isInside(layout.blocks[block].max, {{}, layout.size}));
    EXPECT_EQ(std::count_if(layout.blocks.begin(), layout.blocks.end(),
                            [&](const GraphBox& box) { return isInside(centre, box); }),
              1);
    bool isFramed = false;
    for (const GraphLayout::Frame& frame : layout.frames) {
      if (!isInside(centre, frame.box)) continue;
      isFramed = true;
      EXPECT_TRUE(reaches(graph, block, frame.loop.header) && reaches(graph, frame.loop.header, block));
    }
    EXPECT_EQ(isFramed, reaches(graph, block, block));
  }
  for (const GraphLayout::Edge& edge : layout.edges) {
    EXPECT_FALSE(crossesABlock(edge, layout)) << edge.from << " to " << edge.to;
    EXPECT_EQ(edge.closesLoop, edge.path.back().along < edge.path.front().along);
  }
}

TEST(Graph, TheArmsOfABranchShareALayer) {
  EXPECT_THAT(ranksOf({{1, 2}, {3}, {3}, {}}).rankOf, ElementsAre(0, 1, 1, 2));
}

TEST(Graph, LoopsNestAndWhatLeavesOneComesAfterIt) {
  const BlockRanks ranks = ranksOf({{1}, {2, 4}, {2, 3}, {1}, {}});
  EXPECT_THAT(ranks.rankOf, ElementsAre(0, 1, 2, 3, 4));
  EXPECT_THAT(ranks.loops, ElementsAre(testing::FieldsAre(2, 2, 2, 1, false), testing::FieldsAre(1, 1, 3, 2, false)));
}

TEST(Graph, ALoopWithTwoEntriesIsIrreducible) {
  const BlockRanks ranks = ranksOf({{1, 2}, {2}, {1, 3}, {}});
  ASSERT_EQ(ranks.loops.size(), 1);
  EXPECT_TRUE(ranks.loops[0].isIrreducible);
}

TEST(Graph, AnyGraphIsReadable) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Successors graph(1 + random.below(12));
    for (std::vector<uint32_t>& successors : graph) {
      for (auto count = random.below(4); count > 0; --count) successors.push_back(random.below(graph.size()));
    }
    expectReadable(graph, GraphLayout::of(graph, ranksOf(graph), randomSizes(graph.size(), random), kLayerGap));
  }
}

TEST(Graph, AnyTreeIsReadable) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Successors tree(1 + random.below(12));
    for (uint32_t block = 1; block < tree.size(); ++block) tree[random.below(block)].push_back(block);
    expectReadable(tree, GraphLayout::ofTree(tree, randomSizes(tree.size(), random), kLayerGap));
  }
}

TEST(Graph, TheDeepestNestNeedsNoStack) {
  constexpr uint32_t kCount = inspect::StageReport::kMostBlocks;
  Successors graph(kCount);
  for (uint32_t block = 0; block + 1 < kCount; ++block) graph[block] = {block + 1};
  for (uint32_t block = kCount / 2; block < kCount; ++block) graph[block].push_back(kCount - 1 - block);
  const BlockRanks ranks = ranksOf(graph);
  EXPECT_EQ(ranks.loops.back().height, kCount / 2);
  EXPECT_EQ(GraphLayout::of(graph, ranks, std::vector<GraphPoint>(kCount, {40, 116}), kLayerGap).frames.size(),
            kCount / 2);
}

TEST(GraphPanel, TellsEachBlocksLinesAndWaysOut) {
  DescribedPage<GraphFeature> page(
      "func f(n: i32) -> i32 {\n  n = mul n, n\nloop:\n  n = shr n, 3\n  br n, loop, done\ndone:\n  ret n\n}");
  EXPECT_TRUE(page.feature.hasSomethingToSay());
  EXPECT_THAT(page.reader.text("block:loop"),
              testing::AllOf(testing::StartsWith("loop, heads a loop | lines 4–5 | n = shr n, 3"),
                             testing::HasSubstr("jumps to loop if true, closing a loop")));
  page.reader.press("block=1");
  EXPECT_EQ(page.selectedInstruction().label, "loop");
  page.reader.press("stage=ssa");
  EXPECT_THAT(page.reader.text("block:loop"), testing::HasSubstr("loop(n.2), heads a loop"));
  page.reader.press("stage=machine");
  EXPECT_THAT(page.reader.text("block:loop"), testing::HasSubstr("or jumps to loop, closing a loop"));
  EXPECT_THAT(page.reader.text(), testing::EndsWith("ends in ret"));

  page.open("func f() {\n}");
  EXPECT_FALSE(page.feature.hasSomethingToSay());
}

}  // namespace

}  // namespace spillway::web
