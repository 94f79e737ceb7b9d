#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/base/liveness.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// A part of an object or of a slot, as a variable.
enum class CellId : uint32_t {};

/// Puts cells into SSA form, in one sweep over the blocks like the builder's. A pass adds its cells, finds where they
/// are live and adds their phis. It then enters and leaves each block in order, and keeps `current` up to date within.
class CellValues {
 public:
  explicit CellValues(ssa::Function& function) : function_(function) {}

  IdMap<CellId, ssa::ValueId> current;

  /// One that `isSettled` is written only where that dominates all its reads, so it needs no phi.
  CellId add(Type type, bool isSettled = false);
  uint32_t size() const { return cells_.size(); }
  Type typeOf(CellId cell) const { return cells_[cell].type; }
  ssa::ValueId zeroOf(CellId cell) { return function_.constant(typeOf(cell), 0); }

  /// `visit(value, read, write)` tells of an instruction's cells, and says whether to go on. This fails if it does not,
  /// or if far too much would be live.
  template <class Visit>
  bool findLive(Visit visit) {
    const Grouped<ssa::BlockId, ssa::BlockId> predecessors = findPredecessors();
    LiveInFinder<ssa::BlockId, CellId> finder(predecessors, size());
    IdMap<CellId, ssa::BlockId> writtenIn(size(), kNo<ssa::BlockId>);
    for (const ssa::BlockId block : function_.blocks.ids()) {
      const auto read = [&](CellId cell) {
        if (writtenIn[cell] != block) finder.addExposedUse(cell, block);
      };
      const auto write = [&](CellId cell) {
        if (std::exchange(writtenIn[cell], block) != block) finder.addDefinition(cell, block);
      };
      for (const ssa::ValueId value : function_.blocks[block].code) {
        if (!visit(value, read, write)) return false;
      }
    }
    auto live = finder.solve(kMostLiveCellsPerValue * function_.values.size());
    if (live) liveIn_ = std::move(*live);
    return live.has_value();
  }

  struct Phi {
    ssa::BlockId block;
    CellId cell;
    ssa::ValueId value;
  };
  std::vector<Phi> addPhis();

  void enter(ssa::BlockId block);
  void leave(ssa::BlockId block);

 private:
  // Each live cell costs a phi at every merge, until those that are needless have gone.
  static constexpr size_t kMostLiveCellsPerValue = 16;

  struct Cell {
    Type type;
    bool isSettled;
  };

  Grouped<ssa::BlockId, ssa::BlockId> findPredecessors() const;

  ssa::Function& function_;
  IdMap<CellId, Cell> cells_;
  LiveSets<ssa::BlockId, CellId> liveIn_;
  IdMap<ssa::BlockId, std::vector<std::pair<CellId, ssa::ValueId>>> atEntry_;  // for each that is live
  IdMap<ssa::BlockId, uint32_t> phiOperandIndices_;
};

}  // namespace spillway::opt
