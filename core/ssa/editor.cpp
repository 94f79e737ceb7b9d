#include "core/ssa/editor.h"

#include <algorithm>

#include "core/ssa/block_order.h"
#include "core/ssa/replacements.h"

namespace spillway::ssa {

Editor::Editor(Function& function) : function_(function), endings_(function.blocks.size(), {function.line}) {
  for (uint32_t next = 1; next < function.blocks.size(); ++next) following_.add(BlockId{next});
  following_.add(kNo<BlockId>);
}

BlockId Editor::addBlockAfter(BlockId anchor) {
  const BlockId block = function_.blocks.add({});
  following_.add(following_[anchor]);
  following_[anchor] = block;
  const ValueList& code = function_.blocks[anchor].code;
  endings_.add(code.empty() ? endings_[anchor] : function_.origins[code.back()]);
  return block;
}

void Editor::terminate(BlockId block, Op op, std::span<const ValueId> operands, BlockId next) {
  function_.blocks[block].code.push_back(function_.add(op, Type::None, operands, endings_[block].unnamed().aside()));
  function_.blocks[block].successors = {next};
}

void Editor::jump(BlockId from, BlockId to, std::span<const ValueId> operands) {
  terminate(from, Op::Jump, {}, to);
  addPredecessor(to, from, operands);
}

void Editor::branch(BlockId from, ValueId condition, BlockId ifSo, BlockId ifNot) {
  terminate(from, Op::Br, {&condition, 1}, ifSo);
  function_.blocks[from].successors.push_back(ifNot);
  addPredecessor(ifSo, from, {});
  addPredecessor(ifNot, from, {});
}

void Editor::reopen(BlockId block) {
  endings_[block] = function_.origins[function_.blocks[block].terminator()];
  function_.blocks[block].code.takeLast();
  function_.blocks[block].successors.clear();
}

void Editor::addPredecessor(BlockId block, BlockId from, std::span<const ValueId> operands) {
  Block& target = function_.blocks[block];
  target.predecessors.push_back(from);
  for (size_t i = 0; i < target.phis.size(); ++i) function_.appendOperand(target.phis[i], operands[i]);
}

void Editor::removePredecessor(BlockId block, size_t index) {
  Block& target = function_.blocks[block];
  target.predecessors.erase(target.predecessors.begin() + static_cast<ptrdiff_t>(index));
  for (const ValueId phi : target.phis) {
    const std::span<ValueId> rest = function_.operandsOf(phi).subspan(index);
    std::copy(rest.begin() + 1, rest.end(), rest.begin());
    --function_.values[phi].operands.count;
  }
}

void Editor::replacePredecessor(BlockId block, BlockId old, BlockId replacement) {
  BlockList& predecessors = function_.blocks[block].predecessors;
  *std::find(predecessors.begin(), predecessors.end(), old) = replacement;
}

std::vector<ValueId> Editor::phiOperands(BlockId block, size_t index) const {
  std::vector<ValueId> operands;
  for (const ValueId phi : function_.blocks[block].phis) operands.push_back(function_.operand(phi, index));
  return operands;
}

ValueId Editor::addPhi(BlockId block, Type type, std::span<const ValueId> operands, Origin origin) {
  const ValueId phi = function_.add(Op::Phi, type, operands, origin);
  function_.blocks[block].phis.push_back(phi);
  return phi;
}

void Editor::splitCriticalEdgesFrom(BlockId block) {
  for (size_t i = 0; function_.blocks[block].successors.size() > 1 && i < function_.blocks[block].successors.size();
       ++i) {
    const BlockId target = function_.blocks[block].successors[i];
    if (function_.blocks[target].predecessors.size() == 1) continue;
    const BlockId edge = addBlockAfter(block);
    terminate(edge, Op::Jump, {}, target);
    replacePredecessor(target, block, edge);
    function_.blocks[edge].predecessors = {block};
    function_.blocks[block].successors[i] = edge;
  }
}

void Editor::finish() {
  for (const BlockId block : function_.blocks.ids()) splitCriticalEdgesFrom(block);
  std::vector<BlockId> wished;
  for (BlockId block = kEntry; block != kNo<BlockId>; block = following_[block]) wished.push_back(block);
  renumberBlocks(function_, wished);
  renumberBlocks(function_, findBlockOrder(function_));
  removeRedundantPhis(function_);
}

void insertBeforeTerminator(Block& block, std::span<const ValueId> code) {
  block.code.insert(block.code.end() - 1, code);
}

IdMap<ValueId, BlockId> findHomes(const Function& function) {
  IdMap<ValueId, BlockId> homes(function.values.size(), kNo<BlockId>);
  function.forEachInstruction([&](BlockId block, ValueId value) { homes[value] = block; });
  return homes;
}

}  // namespace spillway::ssa
