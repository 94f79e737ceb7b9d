#include "tests/analysis/random_flow.h"

#include <vector>

#include <fmt/format.h>

#include "core/base/random.h"

namespace spillway::analysis {

Flow randomFlow(uint64_t seed) {
  constexpr size_t kMostEdges = 3;
  Random random(seed);
  Flow flow;
  flow.blocks.resize(random.between(2, 14));
  // The compiler's method takes values in batches of 64.
  flow.values.resize(random.oneIn(8) ? 70 : random.between(1, 6));
  std::vector<std::vector<Flow::Edge>> edges(flow.blocks.size());
  for (uint32_t block = 1; block < edges.size(); ++block) {
    const uint32_t from = random.below(block);
    edges[edges[from].size() < kMostEdges ? from : block - 1].push_back({block});
  }
  for (uint32_t value = 0; value < flow.values.size(); ++value) flow.blocks[0].accesses.push_back({value, true});
  for (uint32_t block = 0; block < edges.size(); ++block) {
    if (edges[block].size() < kMostEdges && !random.oneIn(3))
      edges[block].push_back({1 + random.below(edges.size() - 1)});
    addEdges(flow.blocks[block], edges[block]);
    for (uint32_t count = random.below(flow.values.size() + 2); count > 0; --count) {
      const uint32_t value = random.below(flow.values.size());
      flow.blocks[block].accesses.push_back({value, random.oneIn(2)});
    }
  }
  return flow;
}

std::string programOf(const Flow& flow) {
  std::string text = "func f(x: i32) {\n";
  for (size_t index = 0; index < flow.blocks.size(); ++index) {
    const Flow::Block& block = flow.blocks[index];
    text += fmt::format("b{}:\n", index);
    for (const Flow::Access& access : block.accesses)
      text +=
          access.isWrite ? fmt::format("  v{} = add x, 1\n", access.value) : fmt::format("  print v{}\n", access.value);
    const std::vector<Flow::Edge>& edges = block.edges;
    if (edges.empty()) text += "  ret\n";
    if (edges.size() == 1) text += fmt::format("  jump b{}\n", edges[0].to);
    if (edges.size() == 2) text += fmt::format("  br x, b{}, b{}\n", edges[0].to, edges[1].to);
    if (edges.size() == 3) text += fmt::format("  switch x, b{}, [b{}, b{}]\n", edges[0].to, edges[1].to, edges[2].to);
  }
  return text + "}\n";
}

}  // namespace spillway::analysis
