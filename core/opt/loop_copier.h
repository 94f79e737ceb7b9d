#pragma once

#include <span>
#include <unordered_map>

#include "core/opt/loop_nest.h"

namespace spillway::opt {

/// Has every use of these innermost loops' values from outside them go through a phi in the block where the loop is
/// left. A copy of a loop then only has to add its operands to those phis. Editor::finish drops the phis that are left
/// with one.
void closeLoops(const LoopNest& nest, ssa::Editor& editor, std::span<const ssa::LoopId> loops);

/// A copy of some blocks of a closed loop. An edge to a block that is not copied leads to that block itself, whose phis
/// get the copies' values. The copy of the first block has that block's predecessors, mapped, for the caller to put
/// right.
class BlockCopy {
 public:
  BlockCopy(ssa::Function& function, ssa::Editor& editor, std::span<const ssa::BlockId> blocks, ssa::BlockId after);

  /// What is not copied stands for itself.
  ssa::ValueId operator()(ssa::ValueId original) const;
  ssa::BlockId operator()(ssa::BlockId original) const;
  ssa::BlockId last() const { return last_; }

 private:
  void copyEdgesOf(ssa::Function& function, ssa::Editor& editor, ssa::BlockId original) const;

  std::unordered_map<ssa::ValueId, ssa::ValueId> values_;
  std::unordered_map<ssa::BlockId, ssa::BlockId> blocks_;
  ssa::BlockId last_;
};

}  // namespace spillway::opt
