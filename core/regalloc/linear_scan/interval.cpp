#include "core/regalloc/linear_scan/interval.h"

namespace spillway::regalloc {
namespace {

inline std::span<const Range> endingAfter(Position position, std::span<const Range> ranges) {
  // Nearly always it is the first or the second, and a search would cost more than looking.
  if (ranges.empty() || ranges[0].to > position) return ranges;
  if (ranges.size() == 1 || ranges[1].to > position) return ranges.subspan(1);
  const auto first =
      std::partition_point(ranges.begin(), ranges.end(), [&](Range range) { return range.to <= position; });
  return ranges.subspan(first - ranges.begin());
}

Position returnOf(const Interval& waiting) { return waiting.ranges.front().from; }

}  // namespace

bool Interval::advanceTo(Position position) {
  if (position >= to) return false;
  ranges = endingAfter(position, ranges);
  return !ranges.empty() && ranges.front().from < to;
}

Position Interval::firstOverlap(std::span<const Range> others, Position limit) const {
  std::span<const Range> own = ranges;
  limit = std::min(limit, to);
  while (!own.empty() && !others.empty()) {
    const Position start = std::max({own.front().from, others.front().from, from});
    if (start >= limit) break;
    if (start < own.front().to && start < others.front().to) return start;
    own = endingAfter(start, own);
    others = endingAfter(start, others);
  }
  return kNever;
}

void Occupancy::catchUp(Position position, Intervals& intervals) {
  blocked_ = endingAfter(position, blocked_);
  if (holder_ != kNo<IntervalId>) place(std::exchange(holder_, kNo<IntervalId>), position, intervals);
  while (!waiting_.empty() && waiting_.begin()->first <= position) {
    place(waiting_.extract(waiting_.begin()).value().second, position, intervals);
  }
  nextChange_ = blocked_.empty() ? kNever : blocked_.front().to;
  if (!waiting_.empty()) nextChange_ = std::min(nextChange_, waiting_.begin()->first);
  if (holder_ != kNo<IntervalId>)
    nextChange_ = std::min({nextChange_, intervals[holder_].to, intervals[holder_].ranges.front().to});
}

void Occupancy::place(IntervalId id, Position position, Intervals& intervals) {
  if (!intervals[id].advanceTo(position)) return;
  if (returnOf(intervals[id]) <= position) {
    holder_ = id;
  } else {
    waiting_.emplace(returnOf(intervals[id]), id);
  }
}

void Occupancy::forget(IntervalId rival, const Intervals& intervals) {
  waiting_.erase({returnOf(intervals[rival]), rival});
}

// In SSA form two values meet only if one is live where the other is defined. So a definition never meets an interval
// that is in a hole, and only a later part of a value has to look at those.
Position Occupancy::findFirstBlockOf(const Interval& interval) const {
  const Position blocked = interval.firstOverlap(blocked_, kNever);
  if (interval.isDefinition || waiting_.size() <= kMostRivals) return blocked;
  const Position horizon = std::next(waiting_.begin(), kMostRivals)->first;
  return horizon < interval.to ? std::min(blocked, horizon) : blocked;
}

Position Occupancy::firstClaimOn(const Interval& interval, const Intervals& intervals) const {
  Position until = firstBlockOf(interval);
  if (interval.isDefinition) return until;
  for (const auto& [back, id] : waiting_) {
    if (back >= std::min(until, interval.to)) break;
    until = std::min(until, interval.firstOverlap(intervals[id].ranges, std::min(until, intervals[id].to)));
  }
  return until;
}

}  // namespace spillway::regalloc
