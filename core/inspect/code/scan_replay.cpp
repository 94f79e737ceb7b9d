#include "core/inspect/code/scan_replay.h"

#include <algorithm>

#include "core/inspect/code/interference.h"

namespace spillway::inspect {

ScanReplay::ScanReplay(const regalloc::Record& record, size_t steps) : record_(&record) {
  // Each value has an interval from the start, and each split adds the next.
  for (const lir::VReg vreg : IdRange<lir::VReg>(record.ranges.idCount())) {
    if (!record.ranges[vreg].empty()) addInterval();
  }
  while (done_ < steps && next() != nullptr) advance();
}

void ScanReplay::addInterval() {
  const regalloc::Scan::Interval& made = record_->scan.intervals[idAt<IntervalId>(intervals_.size())];
  intervals_.add({made.vreg, made.life, made.granted != Reg::None, made.granted});
}

void ScanReplay::advance() {
  using Step = regalloc::ScanStep;
  const Step& step = record_->scan.steps[done_++];
  position_ = step.position;
  Interval& interval = intervals_[step.interval];
  switch (step.is) {
    case Step::Is::Hinted:
    case Step::Is::Free:
    case Step::Is::Forced:
      interval.isPlaced = true;
      interval.reg = step.reg;
      return;
    case Step::Is::ArrivedThere:
    case Step::Is::NoneFree:
    case Step::Is::Evicted:
      interval.isPlaced = true;
      interval.reg = Reg::None;
      return;
    case Step::Is::SplitAtClaim:
    case Step::Is::SplitAtUse:
    case Step::Is::SplitToEvict:
      break;
  }
  interval.life.to = step.until;
  addInterval();
}

std::vector<regalloc::Range> ScanReplay::rangesOf(IntervalId id) const {
  return rangesWithin(intervals_[id].life, record_->ranges[intervals_[id].vreg]);
}

ScanReplay::Is ScanReplay::stateOf(IntervalId id) const {
  const Interval& interval = intervals_[id];
  if (!interval.isPlaced || interval.life.from > position_) return Is::Unhandled;
  if (interval.life.to <= position_) return Is::Handled;
  const std::vector<regalloc::Range> rest = rangesWithin({position_, interval.life.to}, record_->ranges[interval.vreg]);
  if (rest.empty()) return Is::Handled;
  if (interval.reg == Reg::None) return Is::OnStack;
  return rest.front().from == position_ ? Is::Active : Is::Inactive;
}

}  // namespace spillway::inspect
