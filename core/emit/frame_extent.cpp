#include "core/emit/frame_extent.h"

#include <algorithm>
#include <vector>

namespace spillway::emit {
namespace {

using lir::BlockId;

constexpr size_t kMostPrologues = 2;

bool usesFrame(uint32_t index, const lir::Function& function, const regalloc::Allocation& allocation,
               RegisterSet saved) {
  const lir::Instruction& instruction = function.instructions[index];
  const auto isInFrame = [&](lir::Location place) {
    return place.isSlot() || (place.isRegister() && saved.contains(place.reg()));
  };
  const auto movesInFrame = [&](regalloc::Gap gap) {
    const std::span<const regalloc::Move> moves = allocation.moves[gap];
    return std::any_of(moves.begin(), moves.end(),
                       [&](const regalloc::Move& move) { return isInFrame(move.from) || isInFrame(move.to); });
  };
  const std::span<const lir::Location> operands = instruction.operands.of(allocation.operands);
  return instruction.safepoint != kNo<lir::SafepointId> || instruction.memory.slot != kNo<lir::SlotId> ||
         !(instruction.clobbers & saved).empty() || std::any_of(operands.begin(), operands.end(), isInFrame) ||
         movesInFrame(regalloc::gapBefore(index)) || movesInFrame(regalloc::gapAfter(index));
}

std::vector<BlockId> findUsers(const lir::Function& function, const regalloc::Allocation& allocation,
                               const FrameLayout& frame) {
  RegisterSet saved;
  for (const auto* slots : {&frame.pushed, &frame.savedVectors}) {
    for (const lir::SlotId slot : *slots) saved.add(function.slots[slot].saved);
  }
  std::vector<BlockId> users;
  for (const BlockId block : function.blocks.ids()) {
    const Slice instructions = function.blocks[block].instructions;
    uint32_t index = instructions.first;
    while (index < instructions.end() && !usesFrame(index, function, allocation, saved)) ++index;
    if (index < instructions.end()) users.push_back(block);
  }
  return users;
}

}  // namespace

// A frame pointer is promised in every function, and a large frame's probes may need a register that is in use by then.
IdMap<BlockId, bool> findFramedBlocks(const lir::Function& function, const regalloc::Allocation& allocation,
                                      const FrameLayout& frame) {
  IdMap<BlockId, bool> all(function.blocks.size(), true);
  if (!frame.isAllocated || frame.usesFramePointer || frame.frameSize >= kPageSize) return all;

  // Where paths meet, all must arrive with the frame or all without.
  IdMap<BlockId, bool> isFramed(function.blocks.size());
  for (std::vector<BlockId> pending = findUsers(function, allocation, frame); !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (isFramed[block]) continue;
    isFramed[block] = true;
    pending.insert(pending.end(), function.successors[block].begin(), function.successors[block].end());
    const std::span<const BlockId> predecessors = function.predecessors[block];
    if (predecessors.size() > 1) pending.insert(pending.end(), predecessors.begin(), predecessors.end());
  }

  size_t prologues = 0;
  bool returnsWithout = false;
  for (const BlockId block : function.blocks.ids()) {
    prologues += makesFrame(block, function, isFramed) ? 1 : 0;
    returnsWithout = returnsWithout || (!isFramed[block] && function.successors[block].empty());
  }
  return returnsWithout && prologues > 0 && prologues <= kMostPrologues ? isFramed : all;
}

bool makesFrame(BlockId block, const lir::Function& function, const IdMap<BlockId, bool>& isFramed) {
  return isFramed[block] && !function.predecessors[block].empty() && !isFramed[function.predecessors[block][0]];
}

}  // namespace spillway::emit
