#pragma once

#include <cstdint>
#include <map>

#include "core/opt/cell_values.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// Scalar replacement's part in the trails: each field of an object that it removes becomes a local.
class CellTrails {
 public:
  explicit CellTrails(ssa::Function& function) : function_(function), trails_(function.trails) {}

  void addCells(uint32_t count);

  /// `cells` are by offset, and `values` has what each starts with.
  void noteAllocation(ssa::ValueId allocation, const std::map<uint32_t, CellId>& cells,
                      const IdMap<CellId, ssa::ValueId>& values);
  void noteStore(ssa::ValueId store, CellId cell, ssa::ValueId value);
  void noteOnEntry(const ssa::Block& block, CellId cell, ssa::ValueId value);

 private:
  LocalId localFor(CellId cell) const { return LocalId{firstLocal_ + indexOf(cell)}; }
  Point& pointOf(ssa::ValueId value) { return trails_.points[function_.origins[value].cue.point]; }

  ssa::Function& function_;
  ssa::Trails& trails_;
  uint32_t firstLocal_ = 0;
};

}  // namespace spillway::opt
