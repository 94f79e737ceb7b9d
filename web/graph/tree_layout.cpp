#include <algorithm>

#include "web/graph/graph_layout.h"

namespace spillway::web {

GraphLayout GraphLayout::ofTree(const analysis::Successors& children, std::span<const GraphPoint> sizes, float gap) {
  const analysis::DepthFirst search(children);
  std::vector<float> below(children.size(), -kBlockGap);  // the breadth of a block's subtrees, side by side
  const auto breadthOf = [&](uint32_t block) { return std::max(sizes[block].across, below[block]); };
  for (const uint32_t block : search.postorder()) {
    for (const uint32_t child : children[block]) below[block] += breadthOf(child) + kBlockGap;
  }

  std::vector<uint32_t> depths(children.size());
  std::vector<float> thicknesses(children.size());
  for (const uint32_t block : search.preorder()) {
    thicknesses[depths[block]] = std::max(thicknesses[depths[block]], sizes[block].along);
    for (const uint32_t child : children[block]) depths[child] = depths[block] + 1;
  }

  GraphLayout layout;
  layout.blocks.resize(children.size());
  const auto place = [&](uint32_t block, GraphPoint corner) {
    const GraphPoint min = {corner.along, corner.across + (breadthOf(block) - sizes[block].across) / 2};
    layout.blocks[block] = {min, {min.along + sizes[block].along, min.across + sizes[block].across}};
    layout.size.along = std::max(layout.size.along, layout.blocks[block].max.along + kMargin);
  };
  place(0, {kMargin, kMargin});
  layout.size.across = breadthOf(0) + 2 * kMargin;
  for (const uint32_t block : search.preorder()) {
    const GraphBox& parent = layout.blocks[block];
    GraphPoint corner = {parent.min.along + thicknesses[depths[block]] + gap, parent.middleAcross() - below[block] / 2};
    for (const uint32_t child : children[block]) {
      place(child, corner);
      corner.across += breadthOf(child) + kBlockGap;
    }
  }

  for (uint32_t block = 0; block < children.size(); ++block) {
    for (const uint32_t child : children[block]) {
      const GraphPoint start = {layout.blocks[block].max.along, layout.blocks[block].middleAcross()};
      const GraphPoint end = {layout.blocks[child].min.along, layout.blocks[child].middleAcross()};
      const float turn = end.along - gap * 0.6f;
      layout.edges.push_back({block, child, false, {start, {turn, start.across}, {turn, end.across}, end}});
    }
  }
  return layout;
}

}  // namespace spillway::web
