#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/opt/trail_splicer.h"
#include "core/ssa/editor.h"

namespace spillway::opt {

/// Puts copies of other functions' code in the place of calls.
class Splicer {
 public:
  /// With `sharesVariables`, all copies of a function stand for one set of its variables. Under locals=stack they
  /// cannot, since a variable is a slot.
  Splicer(ssa::Function& function, FunctionId id, bool sharesVariables);

  /// `block` has the code before the call so far, and no terminator. The result is an empty block in which the code
  /// after it can go on, and where the call has become the phi of the callee's results.
  ssa::BlockId splice(ssa::Editor& editor, ssa::BlockId block, ssa::ValueId call, FunctionId id,
                      const ssa::Function& callee);

 private:
  void adoptVariables(FunctionId id);
  void copyBlock(ssa::BlockId original);
  ssa::ValueId copyInstruction(ssa::ValueId original, ssa::ValueList& code);
  uint32_t detailFor(const ssa::Instruction& original);
  void extendState(ssa::ValueId safepoint, ssa::ValueList& code);
  ssa::ValueId copyCallersState(bool keepsLocals, ssa::ValueList& code);
  ssa::ValueId valueFor(ssa::ValueId original);
  VariableId variableFor(VariableId original) const;

  ssa::Function& function_;
  bool sharesVariables_;
  std::unordered_map<FunctionId, uint32_t> firstVariables_;

  // These are about the call in hand.
  const ssa::Function* callee_ = nullptr;
  std::optional<TrailSplicer> trails_;
  std::vector<ssa::ValueId> callersStates_;  // the innermost first
  uint32_t firstVariable_ = 0;
  uint32_t locksOutside_ = 0;
  bool isUnderCatch_ = false;
  IdMap<ssa::ValueId, ssa::ValueId> values_;
  IdMap<ssa::BlockId, ssa::BlockId> blocks_;
};

}  // namespace spillway::opt
