#include "core/ssa/loop_forest.h"

#include <algorithm>
#include <utility>

namespace spillway::ssa {

// An inner loop's header comes after the outer one's, so going backwards finds inner loops first.
LoopForest::LoopForest(const Function& function, const Dominators& dominators)
    : loopOf_(function.blocks.size(), kNo<LoopId>) {
  const Stopwatch::Aside timed(function.stopwatch, "loops");
  std::vector<BlockId> pending;
  for (uint32_t index = function.blocks.size(); index-- > 0;) {
    const BlockId header{index};
    for (const BlockId from : function.blocks[header].predecessors) {
      if (dominators.dominates(header, from)) pending.push_back(from);
    }
    if (pending.empty()) continue;
    const LoopId loop = loops_.add({.header = header, .subtree = {0, 1}});
    ancestors_.add(loop);
    loopOf_[header] = loop;
    findBody(function, loop, pending);
  }
  for (const BlockId block : function.blocks.ids()) {
    if (loopOf_[block] != kNo<LoopId>) loops_[loopOf_[block]].blocks.push_back(block);
  }
  number();
}

// A loop that has been found already is passed in one step, from any of its blocks to its header.
void LoopForest::findBody(const Function& function, LoopId loop, std::vector<BlockId>& pending) {
  while (!pending.empty()) {
    BlockId block = pending.back();
    pending.pop_back();
    if (loopOf_[block] == kNo<LoopId>) {
      loopOf_[block] = loop;
    } else if (const LoopId inner = outermostAround(loopOf_[block]); inner != loop) {
      loops_[inner].parent = loop;
      ancestors_[inner] = loop;
      loops_[loop].subtree.count += loops_[inner].subtree.count;
      block = loops_[inner].header;
    } else {
      continue;
    }
    pending.insert(pending.end(), function.blocks[block].predecessors.begin(),
                   function.blocks[block].predecessors.end());
  }
}

LoopId LoopForest::outermostAround(LoopId loop) {
  while (ancestors_[loop] != loop) {
    ancestors_[loop] = ancestors_[ancestors_[loop]];
    loop = ancestors_[loop];
  }
  return loop;
}

void LoopForest::number() {
  IdMap<LoopId, uint32_t> nextWithin(loops_.size());
  uint32_t nextOutside = 0;
  for (uint32_t index = loops_.size(); index-- > 0;) {
    Loop& loop = loops_[LoopId{index}];
    uint32_t& next = loop.parent == kNo<LoopId> ? nextOutside : nextWithin[loop.parent];
    loop.subtree.first = std::exchange(next, next + loop.subtree.count);
    nextWithin[LoopId{index}] = loop.subtree.first + 1;
    if (loop.parent != kNo<LoopId>) loop.depth = loops_[loop.parent].depth + 1;
  }
}

bool hasCycle(const Function& function) {
  for (const BlockId block : function.blocks.ids()) {
    for (const BlockId successor : function.blocks[block].successors) {
      if (successor <= block) return true;
    }
  }
  return false;
}

}  // namespace spillway::ssa
