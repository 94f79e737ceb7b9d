#include "core/regalloc/interval.h"

namespace spillway::regalloc {
namespace {

// Beyond this many that wait for it, a register counts as taken, which keeps the scan linear for the price of a split.
constexpr size_t kMostRivals = 32;

std::span<const Range> endingAfter(Position position, std::span<const Range> ranges) {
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

void Occupancy::advanceTo(Position position, Intervals& intervals) {
  blocked_ = endingAfter(position, blocked_);
  if (holder_ != kNo<IntervalId>) place(std::exchange(holder_, kNo<IntervalId>), position, intervals);
  while (!waiting_.empty() && waiting_.begin()->first <= position) {
    place(waiting_.extract(waiting_.begin()).value().second, position, intervals);
  }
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
Position Occupancy::firstBlockOf(const Interval& interval) const {
  const Position blocked = interval.firstOverlap(blocked_, kNever);
  if (interval.isDefinition || waiting_.size() <= kMostRivals) return blocked;
  const Position horizon = std::next(waiting_.begin(), kMostRivals)->first;
  return horizon < interval.to ? std::min(blocked, horizon) : blocked;
}

Position Occupancy::freeUntil(const Interval& interval, const Intervals& intervals) const {
  if (holder_ != kNo<IntervalId>) return interval.from;
  Position until = firstBlockOf(interval);
  if (interval.isDefinition) return until;
  for (const auto& [back, id] : waiting_) {
    if (back >= std::min(until, interval.to)) break;
    until = std::min(until, interval.firstOverlap(intervals[id].ranges, std::min(until, intervals[id].to)));
  }
  return until;
}

std::vector<IntervalId> Occupancy::rivalsOf(const Interval& interval, const Intervals& intervals) const {
  std::vector<IntervalId> rivals;
  if (interval.isDefinition) return rivals;
  const Position end = std::min(interval.to, firstBlockOf(interval));
  for (const auto& [back, id] : waiting_) {
    if (back >= end) break;
    if (interval.firstOverlap(intervals[id].ranges, intervals[id].to) != kNever) rivals.push_back(id);
  }
  return rivals;
}

}  // namespace spillway::regalloc
