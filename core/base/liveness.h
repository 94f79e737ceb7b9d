#pragma once

#include <optional>
#include <vector>

#include "core/base/grouped.h"

namespace spillway {

/// Which values are live on entry to each block, in the order of their ids; nothing if that is more than `limit` in
/// all.
///
/// It walks back from each use until it meets a definition, so the cost is the size of the answer, whatever the shape
/// of the graph. `exposedUses` are the blocks that read a value before they define it.
template <class Block, class Value>
std::optional<Grouped<Block, Value>> findLiveIn(const Grouped<Block, Block>& predecessors,
                                                const Grouped<Value, Block>& exposedUses,
                                                const Grouped<Value, Block>& definitions, size_t limit) {
  IdMap<Block, Value> defines(predecessors.idCount(), kNo<Value>);
  IdMap<Block, Value> visitedFor(predecessors.idCount(), kNo<Value>);
  typename Grouped<Block, Value>::Entries live;
  std::vector<Block> pending;
  for (const Value value : IdRange<Value>(exposedUses.idCount())) {
    if (exposedUses[value].empty()) continue;
    for (const Block block : definitions[value]) defines[block] = value;
    pending.assign(exposedUses[value].begin(), exposedUses[value].end());
    while (!pending.empty()) {
      const Block block = pending.back();
      pending.pop_back();
      if (std::exchange(visitedFor[block], value) == value) continue;
      live.emplace_back(block, value);
      for (const Block predecessor : predecessors[block]) {
        if (defines[predecessor] != value) pending.push_back(predecessor);
      }
    }
    if (live.size() > limit) return std::nullopt;
  }
  return Grouped<Block, Value>(predecessors.idCount(), live);
}

}  // namespace spillway
