#include "core/opt/cell_values.h"

namespace spillway::opt {

using ssa::BlockId;
using ssa::ValueId;

CellId CellValues::add(Type type, bool isSettled) {
  current.add(kNo<ValueId>);
  return cells_.add({type, isSettled});
}

Grouped<BlockId, BlockId> CellValues::findPredecessors() const {
  Grouped<BlockId, BlockId>::Entries edges;
  for (const BlockId block : function_.blocks.ids()) {
    for (const BlockId from : function_.blocks[block].predecessors) edges.emplace_back(block, from);
  }
  return {function_.blocks.size(), edges};
}

std::vector<CellValues::Phi> CellValues::addPhis() {
  std::vector<Phi> phis;
  atEntry_.resize(function_.blocks.size());
  for (const BlockId id : function_.blocks.ids()) {
    ssa::Block& block = function_.blocks[id];
    for (const CellId cell : liveIn_[id]) {
      const std::vector<ValueId> operands(block.predecessors.size(), zeroOf(cell));
      const bool needsPhi = operands.size() > 1 && !cells_[cell].isSettled;
      const ValueId value =
          needsPhi ? function_.add(Op::Phi, typeOf(cell), operands, function_.origins[block.code[0]].unnamed())
                   : zeroOf(cell);
      atEntry_[id].emplace_back(cell, value);
      if (!needsPhi) continue;
      block.phis.push_back(value);
      phis.push_back({id, cell, value});
    }
  }
  phiOperandIndices_ = function_.phiOperandIndices();
  return phis;
}

void CellValues::enter(BlockId block) {
  for (const auto& [cell, value] : atEntry_[block]) {
    if (!cells_[cell].isSettled) current[cell] = value;
  }
}

void CellValues::leave(BlockId block) {
  for (const BlockId successor : function_.blocks[block].successors) {
    const bool merges = function_.blocks[successor].predecessors.size() > 1;
    for (auto& [cell, value] : atEntry_[successor]) {
      if (cells_[cell].isSettled || current[cell] == kNo<ValueId>) continue;
      (merges ? function_.operandsOf(value)[phiOperandIndices_[block]] : value) = current[cell];
    }
  }
}

}  // namespace spillway::opt
