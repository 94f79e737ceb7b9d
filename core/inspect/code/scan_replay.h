#pragma once

#include <cstdint>
#include <vector>

#include "core/regalloc/record/record.h"

namespace spillway::inspect {

using regalloc::IntervalId;

/// Where linear scan stands after some of its steps. It decides nothing: it only does what the record says.
class ScanReplay {
 public:
  enum class Is : uint8_t {
    Unhandled,  // it has no place yet
    Active,     // it has a register, and is live at the position
    Inactive,   // it has a register, and is in a hole
    OnStack,
    Handled,  // the position has passed its end
  };

  struct Interval {
    lir::VReg vreg;
    regalloc::Range life;
    bool isPlaced = false;
    Reg reg = Reg::None;
  };

  /// The record must outlive it.
  explicit ScanReplay(const regalloc::Record& record, size_t steps = 0);

  /// Null at the end.
  const regalloc::ScanStep* next() const {
    return done_ < record_->scan.steps.size() ? &record_->scan.steps[done_] : nullptr;
  }
  void advance();

  regalloc::Position position() const { return position_; }
  /// Those that exist so far.
  const IdMap<IntervalId, Interval>& intervals() const { return intervals_; }
  Is stateOf(IntervalId id) const;
  /// The stretches in which it is live.
  std::vector<regalloc::Range> rangesOf(IntervalId id) const;

 private:
  void addInterval();

  const regalloc::Record* record_;
  size_t done_ = 0;
  regalloc::Position position_ = 0;
  IdMap<IntervalId, Interval> intervals_;
};

}  // namespace spillway::inspect
