#include "core/opt/loop_copier.h"

#include <algorithm>
#include <map>

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

// A loop's gateways are the blocks outside it whose nearest dominator is inside: its exits, and where those meet. Any
// use of its values is dominated by exactly one, so only gateways need phis.
class LoopCloser {
 public:
  LoopCloser(const LoopNest& nest, ssa::Editor& editor, std::span<const LoopId> loops)
      : nest_(nest),
        function_(nest.function),
        editor_(editor),
        isChosen_(nest.loops.size()),
        gateways_(nest.loops.size()) {
    for (const LoopId loop : loops) isChosen_[loop] = true;
    for (const BlockId block : nest.dominators.preorder()) {
      const LoopId loop = nest.loops.loopOf(nest.dominators.parentOf(block));
      if (loop != kNo<LoopId> && nest.loops.loopOf(block) != loop) gateways_[loop].push_back(block);
    }
  }

  void run() {
    for (const BlockId id : function_.blocks.ids()) {
      for (size_t i = 0; i < function_.blocks[id].phis.size(); ++i)
        open_.emplace_back(id, function_.blocks[id].phis[i]);
      for (const ValueId value : function_.blocks[id].code) closeOperandsOf(value, [&](size_t) { return id; });
    }
    while (!open_.empty()) {
      const std::pair<BlockId, ValueId> phi = open_.back();
      open_.pop_back();
      closeOperandsOf(phi.second, [&](size_t index) { return function_.blocks[phi.first].predecessors[index]; });
    }
    for (const BlockId id : function_.blocks.ids()) closeTrailOf(id);
  }

 private:
  template <class PlaceOfUse>
  void closeOperandsOf(ValueId user, PlaceOfUse placeOfUse) {
    for (size_t i = 0; i < function_.operandsOf(user).size(); ++i) {
      const ValueId value = function_.operand(user, i);
      const LoopId loop = loopLeftBy(value, placeOfUse(i));
      if (loop == kNo<LoopId>) continue;
      const ValueId phi = phiFor(value, gatewayTo(placeOfUse(i), loop));
      function_.operandsOf(user)[i] = phi;
    }
  }

  // A trail makes do with the phis that the code needs.
  void closeTrailOf(BlockId block) {
    function_.trails.rewrite(function_.blocks[block].trail, [&](ValueId value) {
      const LoopId loop = loopLeftBy(value, block);
      if (loop == kNo<LoopId>) return value;
      const auto phi = phis_.find({value, gatewayTo(block, loop)});
      return phi == phis_.end() ? kNo<ValueId> : phi->second;
    });
  }

  /// The chosen loop that a value comes out of on its way to a block, if there is one.
  LoopId loopLeftBy(ValueId value, BlockId block) const {
    const LoopId loop = indexOf(value) < nest_.homes.size() ? nest_.loops.loopOf(nest_.homes[value]) : kNo<LoopId>;
    return loop != kNo<LoopId> && isChosen_[loop] && nest_.loops.loopOf(block) != loop ? loop : kNo<LoopId>;
  }

  BlockId gatewayTo(BlockId block, LoopId loop) const {
    const auto isNotAfter = [&](BlockId gateway) {
      return nest_.dominators.placeInPreorder(gateway) <= nest_.dominators.placeInPreorder(block);
    };
    return std::partition_point(gateways_[loop].begin(), gateways_[loop].end(), isNotAfter)[-1];
  }

  ValueId phiFor(ValueId value, BlockId gateway) {
    const auto [entry, isNew] = phis_.try_emplace({value, gateway});
    if (!isNew) return entry->second;
    const std::vector<ValueId> operands(function_.blocks[gateway].predecessors.size(), value);
    entry->second = editor_.addPhi(gateway, function_.typeOf(value), operands, function_.origins[value]);
    open_.emplace_back(gateway, entry->second);
    return entry->second;
  }

  const LoopNest& nest_;
  ssa::Function& function_;
  ssa::Editor& editor_;
  IdMap<LoopId, bool> isChosen_;
  IdMap<LoopId, std::vector<BlockId>> gateways_;  // in the dominator tree's preorder
  std::map<std::pair<ValueId, BlockId>, ValueId> phis_;
  std::vector<std::pair<BlockId, ValueId>> open_;  // phis whose operands have yet to be looked at
};

}  // namespace

void closeLoops(const LoopNest& nest, ssa::Editor& editor, std::span<const LoopId> loops) {
  LoopCloser(nest, editor, loops).run();
}

BlockCopy::BlockCopy(ssa::Function& function, ssa::Editor& editor, std::span<const BlockId> blocks, BlockId after)
    : last_(after) {
  ssa::PointCopies points;
  for (const BlockId original : blocks) {
    last_ = editor.addBlockAfter(last_);
    blocks_.emplace(original, last_);
    function.blocks[last_].phis = function.blocks[original].phis;
    function.blocks[last_].code = function.blocks[original].code;
    function.blocks[last_].trail = function.trails.copy(function.blocks[original].trail, points);
    for (ssa::ValueList* list : {&function.blocks[last_].phis, &function.blocks[last_].code}) {
      for (ValueId& value : *list) value = values_.emplace(value, function.duplicate(value)).first->second;
    }
  }
  for (const auto& [original, copy] : values_) {
    for (ValueId& operand : function.operandsOf(copy)) operand = (*this)(operand);
    points.redirect(function.origins[copy]);
  }
  for (const BlockId original : blocks) {
    function.trails.rewrite(function.blocks[(*this)(original)].trail, [&](ValueId value) { return (*this)(value); });
    copyEdgesOf(function, editor, original);
  }
}

void BlockCopy::copyEdgesOf(ssa::Function& function, ssa::Editor& editor, BlockId original) const {
  const BlockId copy = (*this)(original);
  for (const BlockId from : function.blocks[original].predecessors)
    function.blocks[copy].predecessors.push_back((*this)(from));
  for (const BlockId to : function.blocks[original].successors) {
    function.blocks[copy].successors.push_back((*this)(to));
    if (blocks_.contains(to)) continue;
    const ssa::BlockList& arrivals = function.blocks[to].predecessors;
    std::vector<ValueId> operands =
        editor.phiOperands(to, std::find(arrivals.begin(), arrivals.end(), original) - arrivals.begin());
    for (ValueId& operand : operands) operand = (*this)(operand);
    editor.addPredecessor(to, copy, operands);
  }
}

ValueId BlockCopy::operator()(ValueId original) const {
  const auto found = values_.find(original);
  return found == values_.end() ? original : found->second;
}

BlockId BlockCopy::operator()(BlockId original) const {
  const auto found = blocks_.find(original);
  return found == blocks_.end() ? original : found->second;
}

}  // namespace spillway::opt
