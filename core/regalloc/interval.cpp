#include "core/regalloc/interval.h"

namespace spillway::regalloc {
namespace {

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
  while (!waiting_.empty() && returnOf(intervals[waiting_.back()]) <= position) {
    const IntervalId returning = waiting_.back();
    waiting_.pop_back();
    place(returning, position, intervals);
  }
}

void Occupancy::place(IntervalId id, Position position, Intervals& intervals) {
  if (!intervals[id].advanceTo(position)) return;
  const Position back = returnOf(intervals[id]);
  if (back <= position) {
    holder_ = id;
    return;
  }
  const auto comesLater = [&](IntervalId other) { return returnOf(intervals[other]) > back; };
  waiting_.insert(std::partition_point(waiting_.begin(), waiting_.end(), comesLater), id);
}

Position Occupancy::freeUntil(const Interval& interval, const Intervals& intervals) const {
  if (holder_ != kNo<IntervalId>) return interval.from;
  Position until = firstBlockOf(interval);
  for (auto id = waiting_.rbegin(); id != waiting_.rend(); ++id) {
    const Interval& other = intervals[*id];
    if (returnOf(other) >= std::min(until, interval.to)) break;
    until = std::min(until, interval.firstOverlap(other.ranges, std::min(until, other.to)));
  }
  return until;
}

std::vector<IntervalId> Occupancy::rivalsOf(const Interval& interval, const Intervals& intervals) const {
  std::vector<IntervalId> rivals;
  for (auto id = waiting_.rbegin(); id != waiting_.rend() && returnOf(intervals[*id]) < interval.to; ++id) {
    if (interval.firstOverlap(intervals[*id].ranges, intervals[*id].to) != kNever) rivals.push_back(*id);
  }
  return rivals;
}

}  // namespace spillway::regalloc
