#include "core/opt/loop_nest.h"

#include <algorithm>

#include "core/opt/aliases.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

Origin originOfLoopAt(BlockId header, const ssa::Function& function) {
  const ssa::Block& block = function.blocks[header];
  return function.origins[block.phis.empty() ? block.code.front() : block.phis.front()].unnamed().aside();
}

/// Has the edges into a header that `belongs` picks meet in a block of their own, which is returned with what its phis
/// are to get from there.
template <class Belongs>
std::pair<BlockId, std::vector<ValueId>> gatherEdges(ssa::Function& function, ssa::Editor& editor, BlockId header,
                                                     Belongs belongs) {
  std::vector<size_t> indices;
  const ssa::BlockList predecessors = function.blocks[header].predecessors;
  for (size_t i = 0; i < predecessors.size(); ++i) {
    if (belongs(predecessors[i])) indices.push_back(i);
  }
  if (indices.size() == 1) return {predecessors[indices[0]], editor.phiOperands(header, indices[0])};

  BlockId last = ssa::kEntry;
  for (const size_t i : indices) last = std::max(last, predecessors[i]);
  const BlockId meeting = editor.addBlockAfter(last);
  for (const size_t i : indices) {
    function.blocks[predecessors[i]].successors = {meeting};
    function.blocks[meeting].predecessors.push_back(predecessors[i]);
  }
  std::vector<ValueId> merged;
  for (const ValueId phi : function.blocks[header].phis) {
    std::vector<ValueId> operands;
    for (const size_t i : indices) operands.push_back(function.operand(phi, i));
    merged.push_back(editor.addPhi(meeting, function.typeOf(phi), operands, function.origins[phi]));
  }
  editor.jump(meeting, header, merged);
  // Several lines' jumps lead here, so this one is none of theirs.
  function.origins[function.blocks[meeting].terminator()] = originOfLoopAt(header, function);
  editor.removePredecessor(header, predecessors.size());
  return {meeting, merged};
}

void normalise(ssa::Function& function, ssa::Editor& editor, const ssa::Dominators& dominators, BlockId header) {
  const auto [preheader, starts] =
      gatherEdges(function, editor, header, [&](BlockId from) { return !dominators.dominates(header, from); });
  const auto [latch, nexts] =
      gatherEdges(function, editor, header, [&](BlockId from) { return dominators.dominates(header, from); });
  ssa::Block& block = function.blocks[header];
  block.predecessors = {preheader, latch};
  for (size_t i = 0; i < block.phis.size(); ++i)
    function.rewrite(block.phis[i], Op::Phi, std::array{starts[i], nexts[i]});
}

void swapEdges(ssa::Function& function, ssa::Block& header) {
  std::swap(header.predecessors[0], header.predecessors[1]);
  for (const ValueId phi : header.phis) std::swap(function.operandsOf(phi)[0], function.operandsOf(phi)[1]);
}

}  // namespace

std::optional<LoopNest> LoopNest::of(ssa::Function& function) {
  if (!hasCycle(function)) return std::nullopt;
  const Stopwatch::Aside timed(function.stopwatch, "loop normalising");
  std::optional<LoopNest> nest = LoopNest(function);
  std::optional<ssa::Editor> editor;
  for (const LoopId loop : nest->loops.ids()) {
    const BlockId header = nest->loops[loop].header;
    if (function.blocks[header].predecessors.size() > 2) {
      if (!editor) editor.emplace(function);
      normalise(function, *editor, nest->dominators, header);
    } else if (nest->loops.contains(loop, nest->preheaderOf(loop))) {
      swapEdges(function, function.blocks[header]);
    }
  }
  if (!editor) return nest;
  editor->finish();
  return LoopNest(function);
}

Origin LoopNest::originOf(LoopId loop) const { return originOfLoopAt(loops[loop].header, function); }

std::vector<LoopId> LoopNest::copyableLoops() const {
  const auto hasSlot = [&](BlockId block) {
    const ssa::ValueList& code = function.blocks[block].code;
    return std::any_of(code.begin(), code.end(), [&](ValueId value) { return function.opOf(value) == Op::Slot; });
  };
  std::vector<LoopId> found;
  for (const LoopId id : loops.ids()) {
    const ssa::Loop& loop = loops[id];
    if (loop.isInnermost() && !function.blocks[loop.header].isRare &&
        std::none_of(loop.blocks.begin(), loop.blocks.end(), hasSlot))
      found.push_back(id);
  }
  std::reverse(found.begin(), found.end());
  return found;
}

uint32_t LoopNest::sizeOf(LoopId loop) const {
  uint32_t size = 0;
  for (const BlockId block : loops[loop].blocks)
    size += opt::sizeOf(function, function.blocks[block].phis) + opt::sizeOf(function, function.blocks[block].code);
  return size;
}

IdMap<LoopId, MemorySet> LoopNest::findWrites(Context& context) const {
  IdMap<LoopId, MemorySet> writes(loops.size());
  for (const LoopId loop : loops.ids()) {
    for (const BlockId block : loops[loop].blocks) {
      for (const ValueId value : function.blocks[block].code) writes[loop] |= context.writesOf(function, value);
    }
    if (loops[loop].parent != kNo<LoopId>) writes[loops[loop].parent] |= writes[loop];
  }
  return writes;
}

IdMap<LoopId, std::optional<std::vector<ValueId>>> LoopNest::findRawWriters(Context& context) const {
  constexpr size_t kMostWriters = 32;
  IdMap<LoopId, std::optional<std::vector<ValueId>>> writers(loops.size(), std::vector<ValueId>());
  const auto add = [&](LoopId loop, ValueId writer) {
    if (writers[loop] && writers[loop]->size() == kMostWriters) writers[loop].reset();
    if (writers[loop]) writers[loop]->push_back(writer);
  };
  for (const LoopId loop : loops.ids()) {
    for (const BlockId block : loops[loop].blocks) {
      for (const ValueId value : function.blocks[block].code) {
        if (writesRawMemory(value, function, context)) add(loop, value);
      }
    }
    const LoopId parent = loops[loop].parent;
    if (parent == kNo<LoopId>) continue;
    if (!writers[loop]) writers[parent].reset();
    for (const ValueId writer : writers[loop].value_or(std::vector<ValueId>())) add(parent, writer);
  }
  return writers;
}

uint32_t sizeOf(const ssa::Function& function, std::span<const ValueId> code) {
  uint32_t size = 0;
  for (const ValueId value : code) size += nodeSizeOf(function, value);
  return size;
}

}  // namespace spillway::opt
