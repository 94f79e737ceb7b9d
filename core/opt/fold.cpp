#include <algorithm>
#include <map>

#include "core/opt/passes.h"
#include "core/opt/simplify.h"
#include "core/ssa/block_order.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::Block;
using ssa::BlockId;
using ssa::ValueId;

// One sweep follows any chain of constants and decided branches. Only what a loop's phi was hiding needs another.
constexpr int kMaxRounds = 4;

class Folder {
 public:
  explicit Folder(ssa::Function& function)
      : function_(function), replacements_(function), isDead_(function.blocks.size()) {}

  /// Says whether it has decided a branch, which leaves blocks to remove.
  bool sweep() {
    for (const BlockId id : function_.blocks.ids()) {
      const ssa::BlockList& predecessors = function_.blocks[id].predecessors;
      const auto isDead = [&](BlockId block) -> bool { return isDead_[block]; };
      isDead_[id] = id != ssa::kEntry && std::all_of(predecessors.begin(), predecessors.end(), isDead);
      if (!isDead_[id]) visit(id);
    }
    for (const Block& block : function_.blocks) {
      for (const ValueId phi : block.phis) keepOriginsOfConstants(block, phi);
    }
    replacements_.apply();
    return decidedAny_;
  }

 private:
  /// A constant that comes along two edges has the origin of neither, since either edge may yet be removed.
  void keepOriginsOfConstants(const Block& block, ValueId phi) {
    std::map<ValueId, ValueId> soleOperands;
    for (size_t i = 0; i < block.predecessors.size(); ++i) {
      const ValueId operand = function_.operand(phi, i);
      const ValueId folded = replacements_.resolve(operand);
      if (isDead_[block.predecessors[i]] || !function_.isConstant(folded)) continue;
      if (!soleOperands.emplace(folded, operand).second) soleOperands[folded] = kNo<ValueId>;
    }
    for (const auto& [constant, operand] : soleOperands) {
      if (operand == kNo<ValueId>) {
        function_.constantOrigins.erase({phi, constant});
      } else if (operand != constant) {
        function_.constantOrigins[{phi, constant}] = function_.origins[operand];
      }
    }
  }

  void visit(BlockId id) {
    Block& block = function_.blocks[id];
    const bool headsLoop =
        std::any_of(block.predecessors.begin(), block.predecessors.end(), [&](BlockId from) { return from >= id; });
    if (!headsLoop) {
      for (const ValueId phi : block.phis) foldPhi(block, phi);
    }
    for (const ValueId value : block.code) {
      replacements_.resolveOperandsOf(value);
      const ValueId simpler = simplify(function_, value);
      if (simpler != value) replacements_.replace(value, simpler);
    }
    if (const std::optional<size_t> taken = decidedSuccessorOf(block)) jumpTo(block, block.successors[*taken]);
  }

  void foldPhi(const Block& block, ValueId phi) {
    ValueId sole = kNo<ValueId>;
    for (size_t i = 0; i < block.predecessors.size(); ++i) {
      if (isDead_[block.predecessors[i]]) continue;
      const ValueId operand = replacements_.resolve(function_.operand(phi, i));
      if (sole != kNo<ValueId> && operand != sole) return;
      sole = operand;
    }
    replacements_.replace(phi, sole);
  }

  std::optional<size_t> decidedSuccessorOf(const Block& block) const {
    if (block.successors.size() < 2) return std::nullopt;
    const ssa::Instruction& branch = function_.values[block.terminator()];
    const ValueId selector = function_.operand(block.terminator(), 0);
    if (!function_.isConstant(selector)) return std::nullopt;
    const uint64_t bits = function_.bitsOf(selector);
    if (branch.op == Op::Br) return bits != 0 ? 0 : 1;
    return function_.switches[branch.detail].successorFor(bits, function_.typeOf(selector));
  }

  void jumpTo(Block& block, BlockId taken) {
    for (const BlockId successor : block.successors) {
      if (successor != taken) function_.blocks[successor].predecessors.clear();
    }
    block.successors = {taken};
    function_.values[block.terminator()] = ssa::Instruction{.op = Op::Jump, .type = Type::None};
    decidedAny_ = true;
  }

  ssa::Function& function_;
  ssa::Replacements replacements_;
  IdMap<BlockId, bool> isDead_;
  bool decidedAny_ = false;
};

void dropUnreachableBlocks(ssa::Function& function) { renumberBlocks(function, findBlockOrder(function)); }

void absorbSuccessor(ssa::Function& function, BlockId id) {
  Block& block = function.blocks[id];
  Block absorbed = std::exchange(function.blocks[block.successors[0]], {});
  for (const BlockId successor : absorbed.successors) {
    ssa::BlockList& predecessors = function.blocks[successor].predecessors;
    *std::find(predecessors.begin(), predecessors.end(), block.successors[0]) = id;
  }
  if (block.label.empty() && id != ssa::kEntry) block.label = absorbed.label;
  block.code.takeLast();
  block.code.append(absorbed.code);
  function.trails.join(block.trail, absorbed.trail);
  block.successors = std::move(absorbed.successors);
}

/// Joins each block to the one that jumps to it, where nothing else does, so that instruction selection sees both.
void joinStraightLines(ssa::Function& function) {
  const auto continues = [&](const Block& block) {
    if (block.successors.size() != 1) return false;
    const Block& next = function.blocks[block.successors[0]];
    return next.predecessors.size() == 1 && next.phis.empty();
  };
  bool joinedAny = false;
  for (const BlockId block : function.blocks.ids()) {
    for (; continues(function.blocks[block]); joinedAny = true) absorbSuccessor(function, block);
  }
  if (joinedAny) dropUnreachableBlocks(function);
}

}  // namespace

void fold(ssa::Function& function) {
  for (int round = 0; round < kMaxRounds; ++round) {
    if (Folder(function).sweep()) dropUnreachableBlocks(function);
    if (!removeRedundantPhis(function)) break;
  }
  joinStraightLines(function);
}

}  // namespace spillway::opt
