#include "core/analysis/graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace spillway::analysis {

bool has(const Set& set, uint32_t member) { return std::binary_search(set.begin(), set.end(), member); }

Set unionOf(const Set& a, const Set& b) {
  Set both;
  std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(both));
  return both;
}

Set without(const Set& a, const Set& b) {
  Set rest;
  std::set_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(rest));
  return rest;
}

std::vector<Set> predecessorsOf(const Successors& successors) {
  std::vector<Set> predecessors(successors.size());
  for (uint32_t block = 0; block < successors.size(); ++block) {
    for (const uint32_t successor : successors[block]) predecessors[successor].push_back(block);
  }
  return predecessors;
}

DepthFirst::DepthFirst(const Successors& successors) : numbers_(successors.size(), kNone), ends_(successors.size()) {
  for (uint32_t root = 0; root < successors.size(); ++root) {
    if (numbers_[root] == kNone) searchFrom(root, successors);
  }
}

void DepthFirst::searchFrom(uint32_t root, const Successors& successors) {
  std::vector<std::pair<uint32_t, std::vector<uint32_t>>> path;
  const auto enter = [&](uint32_t block) {
    numbers_[block] = static_cast<uint32_t>(preorder_.size());
    preorder_.push_back(block);
    std::vector<uint32_t>& rest = path.emplace_back(block, successors[block]).second;
    std::sort(rest.begin(), rest.end());
  };
  for (enter(root); !path.empty();) {
    auto& [block, rest] = path.back();
    while (!rest.empty() && numbers_[rest.back()] != kNone) rest.pop_back();
    if (!rest.empty()) {
      enter(rest.back());
      continue;
    }
    ends_[block] = static_cast<uint32_t>(preorder_.size());
    postorder_.push_back(block);
    path.pop_back();
  }
}

}  // namespace spillway::analysis
