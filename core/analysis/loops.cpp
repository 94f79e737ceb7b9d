#include "core/analysis/loops.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace spillway::analysis {
namespace {

// Inner loops come first, and each shrinks into its header, which inherits its other entries.
class LoopFinder {
 public:
  explicit LoopFinder(const Successors& successors)
      : search_(successors), entries_(predecessorsOf(successors)), outermost_(successors.size()) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
    nest_.innermost.resize(successors.size(), kNone);
  }

  LoopNest run() {
    for (auto block = search_.preorder().rbegin(); block != search_.preorder().rend(); ++block) findLoopAt(*block);
    return std::move(nest_);
  }

 private:
  uint32_t outermostOf(uint32_t block) {
    while (outermost_[block] != block) block = outermost_[block] = outermost_[outermost_[block]];
    return block;
  }

  void findLoopAt(uint32_t header) {
    std::vector<uint32_t> pending;
    for (const uint32_t from : std::exchange(entries_[header], {}))
      (search_.isAncestor(header, from) ? pending : entries_[header]).push_back(from);
    if (pending.empty()) return;
    const auto loop = static_cast<uint32_t>(nest_.loops.size());
    nest_.loops.push_back({header});
    nest_.innermost[header] = loop;
    while (!pending.empty()) {
      const uint32_t member = outermostOf(pending.back());
      pending.pop_back();
      if (member == header) continue;
      outermost_[member] = header;
      uint32_t& inner = nest_.innermost[member];
      (inner == kNone ? inner : nest_.loops[inner].parent) = loop;
      for (const uint32_t from : std::exchange(entries_[member], {})) {
        const bool isWithin = search_.isAncestor(header, from);
        (isWithin ? pending : entries_[header]).push_back(from);
        nest_.loops[loop].isIrreducible |= !isWithin;
      }
    }
  }

  DepthFirst search_;
  std::vector<std::vector<uint32_t>> entries_;  // a block's predecessors; a header's are those of its whole loop
  std::vector<uint32_t> outermost_;             // the header that a block has shrunk into so far
  LoopNest nest_;
};

}  // namespace

LoopNest LoopNest::of(const Successors& successors) { return LoopFinder(successors).run(); }

bool LoopNest::contains(uint32_t loop, uint32_t block) const {
  uint32_t around = innermost[block];
  while (around < loop) around = loops[around].parent;
  return around == loop;
}

uint32_t LoopNest::depthOf(uint32_t loop) const {
  uint32_t depth = 0;
  for (; loop != kNone; loop = loops[loop].parent) ++depth;
  return depth;
}

LoopBlocks blocksOf(uint32_t loop, const LoopNest& nest, const std::vector<Set>& predecessors) {
  std::vector<bool> isWithin(loop + 1);
  isWithin[loop] = true;
  for (uint32_t inner = loop; inner-- > 0;)
    isWithin[inner] = nest.loops[inner].parent <= loop && isWithin[nest.loops[inner].parent];
  const auto isMember = [&](uint32_t block) {
    return nest.innermost[block] <= loop && isWithin[nest.innermost[block]];
  };

  LoopBlocks blocks;
  for (uint32_t block = 0; block < predecessors.size(); ++block) {
    if (!isMember(block)) continue;
    blocks.all.push_back(block);
    if (block == 0 || !std::all_of(predecessors[block].begin(), predecessors[block].end(), isMember))
      blocks.entries.push_back(block);
  }
  for (const uint32_t from : predecessors[nest.loops[loop].header]) {
    if (isMember(from)) blocks.latches.push_back(from);
  }
  return blocks;
}

}  // namespace spillway::analysis
