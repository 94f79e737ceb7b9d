#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "core/ssa/function.h"

namespace spillway::ssa {

/// Adds instructions to the end of a list, with one origin.
class CodeWriter {
 public:
  CodeWriter(Function& function, ValueList& code, Origin origin) : function_(function), code_(code), origin_(origin) {}

  ValueId add(Op op, Type type, std::initializer_list<ValueId> operands) {
    code_.push_back(function_.add(op, type, {operands.begin(), operands.size()}, origin_));
    return code_.back();
  }

  /// The result has the type of `a`, unless it is a truth.
  ValueId binary(Op op, ValueId a, ValueId b) {
    return add(op, givesTruth(op) ? Type::I32 : function_.typeOf(a), {a, b});
  }
  ValueId binary(Op op, ValueId a, int64_t b) {
    return binary(op, a, function_.constant(function_.typeOf(a), static_cast<uint64_t>(b)));
  }

 private:
  Function& function_;
  ValueList& code_;
  Origin origin_;
};

/// Changes a function's flow graph. Until `finish`, blocks keep their ids, and edges may be critical.
class Editor {
 public:
  explicit Editor(Function& function);

  /// An empty block, which is to come just after `anchor` in the code if the graph allows.
  BlockId addBlockAfter(BlockId anchor);

  /// Ends a block, and adds it as a predecessor of its targets. Their phis get `operands`, for a jump.
  void jump(BlockId from, BlockId to, std::span<const ValueId> operands = {});
  void branch(BlockId from, ValueId condition, BlockId ifSo, BlockId ifNot);
  /// Takes a block's terminator away, and its successors. Their lists of predecessors are the caller's business.
  void reopen(BlockId block);

  /// Adds a predecessor to a block's own list, and an operand to each of its phis.
  void addPredecessor(BlockId block, BlockId from, std::span<const ValueId> operands);
  void removePredecessor(BlockId block, size_t index);
  void replacePredecessor(BlockId block, BlockId old, BlockId replacement);

  /// What a block's phis get from its predecessor number `index`.
  std::vector<ValueId> phiOperands(BlockId block, size_t index) const;
  ValueId addPhi(BlockId block, Type type, std::span<const ValueId> operands, Origin origin);

  /// A copy of an instruction, in no block yet, with `map` applied to its operands.
  template <class Map>
  ValueId copy(ValueId original, Map map) {
    const ValueId value = function_.duplicate(original);
    for (ValueId& operand : function_.operandsOf(value)) operand = map(operand);
    return value;
  }

  /// Restores the rules of the SSA form: splits critical edges, orders the blocks, and drops what has become needless.
  void finish();

 private:
  void terminate(BlockId block, Op op, std::span<const ValueId> operands, BlockId next);
  void splitCriticalEdgesFrom(BlockId block);

  Function& function_;
  IdMap<BlockId, BlockId> following_;
  IdMap<BlockId, Origin> endings_;  // for the terminator that a block may be given
};

/// Puts instructions just before a block's terminator.
void insertBeforeTerminator(Block& block, std::span<const ValueId> code);

/// The block of each instruction. Constants, and what is gone, have none.
IdMap<ValueId, BlockId> findHomes(const Function& function);

}  // namespace spillway::ssa
