#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/lir/lir.h"

namespace spillway::locate {

/// The start or the end of a point.
struct Step {
  PointId point;
  bool isEnd;
};

/// Weaves a block's trail into its code. A point starts as late as it can, just before its first instruction, and ends
/// just after its last. One that has none waits for the next that has.
class Schedule {
 public:
  using Steps = std::span<const Step>;

  explicit Schedule(const lir::Function& function);

  void enter(lir::BlockId block);

  // Each gives the steps that are due, and moves past them.
  Steps before(Cue cue);
  Steps after(uint32_t instruction);
  /// The end of this point, if that is the next step.
  Steps endOf(PointId point);
  Steps rest() { return advanceTo(end_); }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  void findLastInstructions(lir::BlockId block);
  bool isInBlock(PointId point) const { return starts_[point] >= first_ && starts_[point] < end_; }
  Steps advanceTo(uint32_t step);

  const lir::Function& function_;
  std::vector<Step> steps_;
  IdMap<lir::BlockId, Slice> stepsOf_;
  IdMap<PointId, uint32_t> starts_;
  IdMap<PointId, uint32_t> lastInstructions_;  // that are in turn

  // Of the present block.
  uint32_t first_ = 0;
  uint32_t next_ = 0;
  uint32_t end_ = 0;
};

}  // namespace spillway::locate
