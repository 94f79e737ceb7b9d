#include "core/locate/approaches.h"

#include <map>
#include <utility>

namespace spillway::locate {
namespace {

// Each block of a long chain without code would otherwise search all that lie before it.
constexpr size_t kMostBlocksSearched = 64;

}  // namespace

Approaches::Approaches(const Compiled& compiled)
    : function_(compiled.function), hasCode_(function_.blocks.size()), hasTwin_(function_.blocks.size()) {
  hasCode_[lir::BlockId{0}] = true;
  for (const emit::Provenance& origin : compiled.code.provenance) hasCode_[origin.block] = true;
  for (const lir::BlockId block : function_.blocks.ids()) {
    std::map<uint32_t, lir::BlockId> byStart;
    for (const lir::BlockId successor : function_.successors[block]) {
      const auto [first, isNew] = byStart.try_emplace(compiled.code.blockStarts[successor], successor);
      if (!isNew) hasTwin_[first->second] = hasTwin_[successor] = true;
    }
  }
}

std::vector<lir::BlockId> Approaches::through(lir::BlockId block) const {
  std::vector<lir::BlockId> found;
  std::vector<lir::BlockId> pending = {block};
  for (size_t searched = 0; !pending.empty() && searched < kMostBlocksSearched; ++searched) {
    const lir::BlockId next = pending.back();
    pending.pop_back();
    if (hasCode_[next]) {
      found.push_back(next);
    } else if (!hasTwin_[next]) {
      pending.insert(pending.end(), function_.predecessors[next].begin(), function_.predecessors[next].end());
    }
  }
  return found;
}

}  // namespace spillway::locate
