#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/regalloc/lifetimes.h"
#include "core/regalloc/record/record.h"

namespace spillway::regalloc {

/// A part of a value's life that gets one place. It is a window on the value's ranges, so a split copies nothing.
struct Interval {
  std::span<const Range> ranges;  // from the first that the scan has not left behind; they may run on past `to`
  lir::VReg vreg;
  Position from;
  Position to;
  IntervalId next = kNo<IntervalId>;
  Reg reg = Reg::None;       // none for the stack
  bool isDefinition = true;  // it is its value's first

  /// Drops the ranges that end by `position`, and says whether it is live there or later.
  bool advanceTo(Position position);

  /// The first position at which it is live within one of `others`, which count only up to `limit`.
  Position firstOverlap(std::span<const Range> others, Position limit) const;
};

using Intervals = IdMap<IntervalId, Interval>;

/// Who has one register, as the scan moves on: the instructions themselves at times, one interval now, and those that
/// are in a hole and will want it back.
class Occupancy {
 public:
  explicit Occupancy(std::span<const Range> blocked = {}) : blocked_(blocked) {}

  /// The scan need not stop at every position for every register: any later one will do.
  void advanceTo(Position position, Intervals& intervals) {
    if (position >= nextChange_) catchUp(position, intervals);
  }

  IntervalId holder() const { return holder_; }
  void setHolder(IntervalId interval) {
    holder_ = interval;
    nextChange_ = 0;
  }

  /// The first position at which `interval` could not have the register, whoever it evicted.
  Position firstBlockOf(const Interval& interval) const {
    return blocked_.empty() && waiting_.size() <= kMostRivals ? kNever : findFirstBlockOf(interval);
  }

  /// How long `interval`, which starts at the present position, could have the register without disturbing anyone.
  Position freeUntil(const Interval& interval, const Intervals& intervals) const {
    return holder_ != kNo<IntervalId> ? interval.from : firstClaimOn(interval, intervals);
  }

  /// Visits the intervals that are in a hole now, and will meet this one when they come back.
  template <class Visit>
  void forEachRivalOf(const Interval& interval, const Intervals& intervals, Visit visit) const {
    if (interval.isDefinition || waiting_.empty()) return;
    const Position end = std::min(interval.to, firstBlockOf(interval));
    for (const auto& [back, id] : waiting_) {
      if (back >= end) break;
      if (interval.firstOverlap(intervals[id].ranges, intervals[id].to) != kNever) visit(id);
    }
  }
  void forget(IntervalId rival, const Intervals& intervals);

 private:
  // Beyond this many that wait for it, a register counts as taken, which keeps the scan linear for the price of a
  // split.
  static constexpr size_t kMostRivals = 32;

  void catchUp(Position position, Intervals& intervals);
  Position findFirstBlockOf(const Interval& interval) const;
  Position firstClaimOn(const Interval& interval, const Intervals& intervals) const;
  void place(IntervalId id, Position position, Intervals& intervals);

  std::span<const Range> blocked_;
  IntervalId holder_ = kNo<IntervalId>;
  Position nextChange_ = 0;                            // before which advancing has nothing to do
  std::set<std::pair<Position, IntervalId>> waiting_;  // by when they come back
};

}  // namespace spillway::regalloc
