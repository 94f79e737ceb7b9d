#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/opt/context.h"
#include "core/ssa/editor.h"
#include "core/ssa/loop_forest.h"

namespace spillway::opt {

/// A function's loops in the form that the loop passes need: a header has just two predecessors, first its preheader
/// and then its latch, and both of those only jump to it.
class LoopNest {
 public:
  static constexpr size_t kFromPreheader = 0;
  static constexpr size_t kFromLatch = 1;

  /// Gives the loops that form, and finds them; or nothing if there are none.
  static std::optional<LoopNest> of(ssa::Function& function);

  ssa::Function& function;
  ssa::Dominators dominators;
  ssa::LoopForest loops;
  IdMap<ssa::ValueId, ssa::BlockId> homes;

  ssa::BlockId preheaderOf(ssa::LoopId loop) const {
    return function.blocks[loops[loop].header].predecessors[kFromPreheader];
  }
  ssa::BlockId latchOf(ssa::LoopId loop) const { return function.blocks[loops[loop].header].predecessors[kFromLatch]; }
  /// For code that a pass adds on the loop's behalf.
  Origin originOf(ssa::LoopId loop) const;
  Line lineOf(ssa::LoopId loop) const { return originOf(loop).line; }

  /// Whether a value is computed outside a loop. One that is newer than the nest counts as that.
  bool isInvariant(ssa::ValueId value, ssa::LoopId loop) const {
    return indexOf(value) >= homes.size() || homes[value] == kNo<ssa::BlockId> || !loops.contains(loop, homes[value]);
  }

  /// The innermost loops that may be copied, in the order of the code. A `slot` can stand only once, and what is rare
  /// is not worth it.
  std::vector<ssa::LoopId> copyableLoops() const;
  /// The node size of an innermost loop.
  uint32_t sizeOf(ssa::LoopId loop) const;
  /// What each loop may write outside raw memory.
  IdMap<ssa::LoopId, MemorySet> findWrites(Context& context) const;
  /// The instructions in each loop that may write raw memory, or none where they are too many to ask each.
  IdMap<ssa::LoopId, std::optional<std::vector<ssa::ValueId>>> findRawWriters(Context& context) const;

 private:
  explicit LoopNest(ssa::Function& of)
      : function(of), dominators(of), loops(of, dominators), homes(ssa::findHomes(of)) {}
};

/// The node size of some instructions, without their constants.
uint32_t sizeOf(const ssa::Function& function, std::span<const ssa::ValueId> code);

}  // namespace spillway::opt
