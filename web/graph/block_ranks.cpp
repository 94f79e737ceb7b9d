#include "web/graph/block_ranks.h"

#include <algorithm>
#include <utility>

namespace spillway::web {
namespace {

class Ranker {
 public:
  Ranker(const analysis::Successors& successors, const analysis::LoopNest& nest)
      : successors_(successors), nest_(nest), search_(successors), ownRanks_(nest.loops.size() + 1) {
    result_.rankOf.resize(successors.size());
    result_.loops.resize(nest.loops.size());
    for (size_t loop = 0; loop < nest.loops.size(); ++loop) {
      const auto [header, parent, isIrreducible] = nest.loops[loop];
      BlockRanks::Loop& own = result_.loops[loop];
      own.header = header;
      own.isIrreducible = isIrreducible;
      if (parent != analysis::kNone)
        result_.loops[parent].height = std::max(result_.loops[parent].height, own.height + 1);
    }
  }

  // In reverse postorder, but with all of a loop before anything that follows its header.
  BlockRanks run() {
    std::vector<std::vector<uint32_t>> members(outside() + 1);
    for (const uint32_t block : search_.postorder()) members[loopAround(block)].push_back(block);
    for (std::vector<uint32_t> open = {outside()}; !open.empty();) {
      std::vector<uint32_t>& rest = members[open.back()];
      if (rest.empty()) {
        if (open.back() != outside()) result_.loops[open.back()].lastRank = result_.rankCount - 1;
        open.pop_back();
        continue;
      }
      const uint32_t block = rest.back();
      rest.pop_back();
      rank(block);
      if (nest_.loopHeadedBy(block) != analysis::kNone) open.push_back(nest_.loopHeadedBy(block));
    }
    return std::move(result_);
  }

 private:
  /// Stands for the loop of what is in none.
  uint32_t outside() const { return static_cast<uint32_t>(nest_.loops.size()); }

  /// For a header, that is the one around its own.
  uint32_t loopAround(uint32_t block) const {
    const uint32_t own = nest_.loopHeadedBy(block);
    return std::min(own == analysis::kNone ? nest_.innermost[block] : nest_.loops[own].parent, outside());
  }

  // Until a block is ranked, its entry holds the least rank that its predecessors leave it.
  void rank(uint32_t block) {
    uint32_t& rank = result_.rankOf[block];
    std::vector<uint32_t>& own = ownRanks_[loopAround(block)];
    if (const uint32_t loop = nest_.loopHeadedBy(block); loop != analysis::kNone) {
      rank = result_.loops[loop].firstRank = result_.rankCount++;
    } else if (const auto shared = std::lower_bound(own.begin(), own.end(), rank); shared != own.end()) {
      rank = *shared;
    } else {
      rank = own.emplace_back(result_.rankCount++);
    }
    for (const uint32_t successor : successors_[block]) {
      if (!search_.isAncestor(successor, block))
        result_.rankOf[successor] = std::max(result_.rankOf[successor], rank + 1);
    }
  }

  const analysis::Successors& successors_;
  const analysis::LoopNest& nest_;
  analysis::DepthFirst search_;
  std::vector<std::vector<uint32_t>> ownRanks_;  // by loop: those that no inner loop has
  BlockRanks result_;
};

}  // namespace

BlockRanks BlockRanks::of(const analysis::Successors& successors, const analysis::LoopNest& nest) {
  return Ranker(successors, nest).run();
}

}  // namespace spillway::web
