#include "core/analysis/flow.h"

#include <map>
#include <utility>

#include <fmt/format.h>

namespace spillway::analysis {

Successors Flow::successors() const {
  Successors all;
  for (const Block& block : blocks) {
    std::vector<uint32_t>& own = all.emplace_back();
    for (const Edge& edge : block.edges) own.push_back(edge.to);
  }
  return all;
}

void addEdges(Flow::Block& block, std::vector<Flow::Edge> edges) {
  std::map<uint32_t, size_t> places;
  for (Flow::Edge& edge : edges) {
    const auto [place, isNew] = places.try_emplace(edge.to, block.edges.size());
    if (isNew) {
      block.edges.push_back(std::move(edge));
      continue;
    }
    Flow::Edge& first = block.edges[place->second];
    if (first.way != edge.way) first.way = Flow::Way::Jump;
    first.cases.insert(first.cases.end(), edge.cases.begin(), edge.cases.end());
  }
}

void makeNamesDistinct(Flow& flow, const std::vector<bool>& isLabelled) {
  std::map<std::string, uint32_t> uses;
  for (const bool takesLabels : {true, false}) {
    for (size_t index = 0; index < flow.blocks.size(); ++index) {
      if (isLabelled[index] != takesLabels) continue;
      std::string& name = flow.blocks[index].name;
      for (uint32_t use = ++uses[name]; use > 1; use = ++uses[name]) name += fmt::format("#{}", use);
    }
  }
}

}  // namespace spillway::analysis
