#pragma once

#include "core/ssa/function.h"

namespace spillway::opt {

/// Does to the trails what Splicer does to the code, for one call.
class TrailSplicer {
 public:
  /// Gives the callee a frame, and cuts the trail of `block` in the middle of the call.
  TrailSplicer(ssa::Function& function, ssa::BlockId block, ssa::ValueId call, const ssa::Function& callee);

  PointId copyOf(PointId original) const { return PointId{firstPoint_ + indexOf(original)}; }
  ssa::Trail copyOf(ssa::Trail original) const {
    return original.empty() ? original : ssa::Trail{copyOf(original.last)};
  }

  /// Has the callee's points name the copies of their values.
  void adoptValues(const IdMap<ssa::ValueId, ssa::ValueId>& copies);

  /// The second half of the call, and all that followed it.
  ssa::Trail rest() const { return rest_; }

 private:
  void cutAt(PointId call, ssa::Block& block);
  void adoptPoints();

  ssa::Function& function_;
  ssa::Trails& trails_;
  const ssa::Function& callee_;
  FrameId frame_ = kNo<FrameId>;
  uint32_t firstPoint_ = 0;
  Slice bindings_;
  ssa::Trail rest_;
};

}  // namespace spillway::opt
