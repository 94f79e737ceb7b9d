#include "web/graph/block_ranks.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace spillway::web {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

/// A depth-first search. It takes later blocks first, which keeps its reverse postorder close to the code's order.
struct Search {
  explicit Search(const Successors& successors) : number(successors.size(), kNone), end(successors.size()) {
    for (uint32_t root = 0; root < successors.size(); ++root) {
      if (number[root] == kNone) searchFrom(root, successors);
    }
  }

  bool isAncestor(uint32_t above, uint32_t block) const {
    return number[above] <= number[block] && number[block] < end[above];
  }

  void searchFrom(uint32_t root, const Successors& successors) {
    std::vector<std::pair<uint32_t, std::vector<uint32_t>>> path;
    const auto enter = [&](uint32_t block) {
      number[block] = static_cast<uint32_t>(preorder.size());
      preorder.push_back(block);
      std::vector<uint32_t>& rest = path.emplace_back(block, successors[block]).second;
      std::sort(rest.begin(), rest.end());
    };
    for (enter(root); !path.empty();) {
      auto& [block, rest] = path.back();
      while (!rest.empty() && number[rest.back()] != kNone) rest.pop_back();
      if (!rest.empty()) {
        enter(rest.back());
        continue;
      }
      end[block] = static_cast<uint32_t>(preorder.size());
      postorder.push_back(block);
      path.pop_back();
    }
  }

  std::vector<uint32_t> number;
  std::vector<uint32_t> end;  // of its descendants' numbers
  std::vector<uint32_t> preorder;
  std::vector<uint32_t> postorder;
};

class Ranker {
 public:
  explicit Ranker(const Successors& successors)
      : successors_(successors),
        search_(successors),
        entries_(successors.size()),
        outermost_(successors.size()),
        parent_(successors.size(), outside()),
        loopHeadedBy_(successors.size(), kNone) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
    for (uint32_t block = 0; block < successors.size(); ++block) {
      for (const uint32_t successor : successors[block]) entries_[successor].push_back(block);
    }
  }

  BlockRanks run() {
    for (auto block = search_.preorder.rbegin(); block != search_.preorder.rend(); ++block) findLoopAt(*block);
    rankBlocks();
    return std::move(result_);
  }

 private:
  /// Stands for the header of what is in no loop.
  uint32_t outside() const { return static_cast<uint32_t>(successors_.size()); }

  uint32_t outermostOf(uint32_t block) {
    while (outermost_[block] != block) block = outermost_[block] = outermost_[outermost_[block]];
    return block;
  }

  // Havlak's method: inner loops come first, and each shrinks into its header, which inherits its other entries.
  void findLoopAt(uint32_t header) {
    std::vector<uint32_t> pending;
    for (const uint32_t from : std::exchange(entries_[header], {}))
      (search_.isAncestor(header, from) ? pending : entries_[header]).push_back(from);
    if (pending.empty()) return;
    BlockRanks::Loop loop{header};
    while (!pending.empty()) {
      const uint32_t member = outermostOf(pending.back());
      pending.pop_back();
      if (member == header) continue;
      outermost_[member] = parent_[member] = header;
      if (loopHeadedBy_[member] != kNone)
        loop.height = std::max(loop.height, result_.loops[loopHeadedBy_[member]].height + 1);
      for (const uint32_t from : std::exchange(entries_[member], {})) {
        const bool isWithin = search_.isAncestor(header, from);
        (isWithin ? pending : entries_[header]).push_back(from);
        loop.isIrreducible |= !isWithin;
      }
    }
    loopHeadedBy_[header] = static_cast<uint32_t>(result_.loops.size());
    result_.loops.push_back(loop);
  }

  // In reverse postorder, but with all of a loop before anything that follows its header.
  void rankBlocks() {
    std::vector<std::vector<uint32_t>> members(outside() + 1);
    for (const uint32_t block : search_.postorder) members[parent_[block]].push_back(block);
    result_.rankOf.resize(outside());
    ownRanks_.resize(outside() + 1);
    for (std::vector<uint32_t> open = {outside()}; !open.empty();) {
      std::vector<uint32_t>& rest = members[open.back()];
      if (rest.empty()) {
        if (open.back() != outside()) result_.loops[loopHeadedBy_[open.back()]].lastRank = result_.rankCount - 1;
        open.pop_back();
        continue;
      }
      const uint32_t block = rest.back();
      rest.pop_back();
      rank(block);
      if (loopHeadedBy_[block] != kNone) open.push_back(block);
    }
  }

  // Until a block is ranked, its entry holds the least rank that its predecessors leave it.
  void rank(uint32_t block) {
    uint32_t& rank = result_.rankOf[block];
    std::vector<uint32_t>& own = ownRanks_[parent_[block]];
    if (loopHeadedBy_[block] != kNone) {
      rank = result_.loops[loopHeadedBy_[block]].firstRank = result_.rankCount++;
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

  const Successors& successors_;
  Search search_;
  std::vector<std::vector<uint32_t>> entries_;  // a block's predecessors; a header's are those of its whole loop
  std::vector<uint32_t> outermost_;
  std::vector<uint32_t> parent_;  // the header of the loop around a block, or around a header's loop
  std::vector<uint32_t> loopHeadedBy_;
  std::vector<std::vector<uint32_t>> ownRanks_;  // by header: those that no inner loop has
  BlockRanks result_;
};

}  // namespace

BlockRanks BlockRanks::of(const Successors& successors) { return Ranker(successors).run(); }

}  // namespace spillway::web
