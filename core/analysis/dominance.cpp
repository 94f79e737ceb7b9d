#include "core/analysis/dominance.h"

#include <algorithm>
#include <utility>

namespace spillway::analysis {
namespace {

std::vector<uint32_t> findParents(const std::vector<uint32_t>& postorder, const std::vector<Set>& predecessors) {
  std::vector<uint32_t> numbers(postorder.size());
  for (uint32_t number = 0; number < postorder.size(); ++number) numbers[postorder[number]] = number;
  std::vector<uint32_t> parents(postorder.size(), kNone);
  const auto nearestAbove = [&](uint32_t a, uint32_t b) {
    while (a != b) {
      uint32_t& lower = numbers[a] < numbers[b] ? a : b;
      lower = parents[lower];
    }
    return a;
  };
  for (bool hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (auto block = postorder.rbegin() + 1; block != postorder.rend(); ++block) {
      uint32_t parent = kNone;
      for (const uint32_t from : predecessors[*block]) {
        if (from == 0 || parents[from] != kNone) parent = parent == kNone ? from : nearestAbove(parent, from);
      }
      hasChanged |= std::exchange(parents[*block], parent) != parent;
    }
  }
  return parents;
}

std::vector<Set> findFrontiers(const std::vector<uint32_t>& parents, const std::vector<Set>& predecessors) {
  std::vector<Set> frontiers(parents.size());
  for (uint32_t join = 0; join < parents.size(); ++join) {
    const auto isDone = [&](uint32_t block) { return !frontiers[block].empty() && frontiers[block].back() == join; };
    for (const uint32_t from : predecessors[join]) {
      for (uint32_t above = from; above != parents[join] && !isDone(above); above = parents[above])
        frontiers[above].push_back(join);
    }
  }
  return frontiers;
}

}  // namespace

Dominance Dominance::of(const Successors& successors) {
  const std::vector<Set> predecessors = predecessorsOf(successors);
  std::vector<uint32_t> parents = findParents(DepthFirst(successors).postorder(), predecessors);
  std::vector<Set> frontiers = findFrontiers(parents, predecessors);
  std::vector<Set> children(successors.size());
  for (uint32_t block = 1; block < successors.size(); ++block) children[parents[block]].push_back(block);
  DepthFirst tree(children);
  return {std::move(parents), std::move(children), std::move(frontiers), std::move(tree)};
}

std::vector<uint32_t> Dominance::dominatorsOf(uint32_t block) const {
  std::vector<uint32_t> chain;
  for (; block != kNone; block = parents[block]) chain.push_back(block);
  std::reverse(chain.begin(), chain.end());
  return chain;
}

}  // namespace spillway::analysis
