#include "core/stepper/timeline.h"

#include <algorithm>

#include "core/base/check.h"

namespace spillway::stepper {
namespace {

/// How far before a distant destination the recent checkpoint is taken.
constexpr uint64_t kRecentSteps = 4096;

/// Beyond this many bytes, a write counts as having changed all of them.
constexpr uint64_t kLargestCompared = 1U << 20;

std::vector<MemoryRange> changedBytes(const Memory& before, const Memory& after, MemoryRange written) {
  if (written.size > kLargestCompared) return {written};
  std::vector<uint8_t> old(static_cast<size_t>(written.size));
  std::vector<uint8_t> fresh(old.size());
  before.read(written.address, old);
  after.read(written.address, fresh);
  std::vector<MemoryRange> changed;
  for (size_t i = 0; i < old.size(); ++i) {
    if (old[i] == fresh[i]) continue;
    if (i == 0 || old[i - 1] == fresh[i - 1]) changed.push_back({written.address + i, 0});
    ++changed.back().size;
  }
  return changed;
}

}  // namespace

Timeline::Timeline(Machine start, const CheckpointLimits& limits) : now_(std::move(start)), checkpoints_(now_, limits) {
  require(now_.steps() == 0, "a timeline must have all of its run");
  lookAhead();
}

Changes Timeline::changes() const {
  if (!before_) return {};
  Changes changes = {changedRegisters(before_->registers(), now_.registers())};
  changes.flags = static_cast<Flags>(before_->registers().flags ^ now_.registers().flags);
  changes.flags |= before_->definedFlags() ^ now_.definedFlags();
  for (const MemoryRange written : now_.lastWrites()) {
    const std::vector<MemoryRange> changed = changedBytes(before_->memory(), now_.memory(), written);
    changes.memory.insert(changes.memory.end(), changed.begin(), changed.end());
  }
  std::stable_sort(changes.memory.begin(), changes.memory.end(),
                   [](MemoryRange a, MemoryRange b) { return a.address < b.address; });
  return changes;
}

std::span<const Violation> Timeline::violationsAhead() const {
  const auto isEarlier = [&](const Violation& violation) { return violation.step < now_.steps(); };
  const auto first = std::partition_point(violations_.begin(), violations_.end(), isEarlier);
  const auto end =
      std::find_if(first, violations_.end(), [&](const Violation& each) { return each.step > now_.steps(); });
  return std::span(violations_)
      .subspan(static_cast<size_t>(first - violations_.begin()), static_cast<size_t>(end - first));
}

void Timeline::setBreakpoints(std::vector<uint64_t> addresses, Condition condition) {
  breakCondition_ = std::move(condition);
  breakpoints_ = std::move(addresses);
  std::sort(breakpoints_.begin(), breakpoints_.end());
}

void Timeline::seek(uint64_t step) {
  heedsViolations_ = false;
  headFor({step, Arrival::Reached});
}

void Timeline::stepInto(Direction direction) {
  if (direction == Direction::Forwards) return seek(now_.steps() + 1);
  if (now_.steps() == 0) return endMove(Arrival::Edge);
  seek(now_.steps() - 1);
}

void Timeline::stepOver(Direction direction) {
  // Once the outermost call has returned there is no frame to stay in, and all of the run would be stepped over.
  if (now_.calls().empty()) return stepInto(direction);
  search({.breakpoints = true, .fewerCallsThan = now_.calls().size() + 1}, direction);
}

void Timeline::stepOut(Direction direction) {
  search({.breakpoints = true, .fewerCallsThan = now_.calls().size()}, direction);
}

void Timeline::run(Direction direction) {
  heedsViolations_ = true;
  if (breakpoints_.empty() && !breakCondition_)
    return headFor({direction == Direction::Forwards ? UINT64_MAX : 0, Arrival::Edge});
  search({.breakpoints = true}, direction);
}

void Timeline::runUntil(Condition condition, Direction direction) {
  search({.breakpoints = true, .condition = std::move(condition)}, direction);
}

void Timeline::seekLastWrite(Reg reg) {
  heedsViolations_ = false;
  search_ = {{.writtenRegisters = {reg}}, Direction::Backwards};
  searchStretchEndingAt(now_.steps());
}

void Timeline::seekLastWrite(MemoryRange bytes) {
  heedsViolations_ = false;
  search_ = {{.writtenBytes = bytes}, Direction::Backwards};
  searchStretchEndingAt(now_.steps());
}

std::optional<Arrival> Timeline::meets(const Goal& goal, const Machine& machine) const {
  if (machine.calls().size() < goal.fewerCallsThan || !(machine.lastWritten() & goal.writtenRegisters).empty() ||
      machine.hasJustWritten(goal.writtenBytes) || (goal.condition && goal.condition(machine))) {
    return Arrival::Reached;
  }
  if (goal.breakpoints && isAtBreakpoint(machine)) return Arrival::Breakpoint;
  return std::nullopt;
}

bool Timeline::isAtBreakpoint(const Machine& machine) const {
  // A trap leaves rip at its instruction, but that is not a second visit.
  if (machine.outcome()) return false;
  if (machine.vm().isInterpreting()) return breakCondition_ && breakCondition_(machine);
  return std::binary_search(breakpoints_.begin(), breakpoints_.end(), machine.registers().rip) &&
         (!breakCondition_ || breakCondition_(machine));
}

/// The latest state at hand that is not after `step`.
const Machine& Timeline::nearestBefore(uint64_t step) const {
  const Machine* nearest = &checkpoints_.before(step);
  const auto consider = [&](const Machine& machine) {
    if (machine.steps() <= step && machine.steps() > nearest->steps()) nearest = &machine;
  };
  consider(now_);
  if (before_) consider(*before_);
  if (recent_) consider(*recent_);
  return *nearest;
}

void Timeline::search(const Goal& goal, Direction direction) {
  const bool isForwards = direction == Direction::Forwards;
  if (isForwards ? now_.outcome().has_value() : now_.steps() == 0) return endMove(Arrival::Edge);
  search_ = {goal, direction};
  heedsViolations_ = true;
  if (isForwards) {
    scout_ = now_;
  } else {
    searchStretchEndingAt(now_.steps() - 1);
  }
}

void Timeline::searchStretchEndingAt(uint64_t last) {
  scout_ = nearestBefore(last);
  search_->first = scout_->steps();
  search_->last = last;
}

// The scout stops one step short, to leave a copy behind as `before`.
void Timeline::headFor(Match destination) {
  if (endIsKnown_ && destination.step > furthestStep_) destination = {furthestStep_, Arrival::Edge};
  for (const Violation& violation : violations_) {
    if (heedsViolations_ && destination.step < violation.step && violation.step < now_.steps())
      destination = {violation.step, Arrival::Violation};
  }
  search_.reset();
  destination_ = destination;
  scout_ = nearestBefore(std::max<uint64_t>(destination.step, 1) - 1);
}

// Going forwards, a violation is only known once the scout has passed it.
bool Timeline::turnsBackToViolation() {
  if (!heedsViolations_ || !isMoving()) return false;
  const auto isAhead = [&](const Violation& violation) { return violation.step > now_.steps(); };
  const auto next = std::find_if(violations_.begin(), violations_.end(), isAhead);
  if (next == violations_.end() || next->step >= scout_->steps()) return false;
  headFor({next->step, Arrival::Violation});
  return true;
}

bool Timeline::work(uint64_t fuel) {
  for (uint64_t spent = 0; isMoving() && spent < fuel;) {
    if (!search_) {
      spent += travel(fuel - spent);
    } else if (search_->direction == Direction::Forwards) {
      spent += searchForwards(fuel - spent);
    } else {
      spent += searchBackwards(fuel - spent);
    }
    turnsBackToViolation();
  }
  return !isMoving();
}

uint64_t Timeline::searchForwards(uint64_t fuel) {
  const uint64_t allowed = std::min(fuel, checkpoints_.fuelUntilDue(*scout_));
  const uint64_t start = scout_->fuelSpent();
  std::optional<Arrival> arrival;
  while (!arrival && scout_->fuelSpent() - start < allowed) {
    scout_->step();
    arrival = meets(search_->goal, *scout_);
    if (!arrival && scout_->outcome()) arrival = Arrival::Edge;
  }
  const uint64_t spent = scout_->fuelSpent() - start;
  record(*scout_);
  if (arrival) headFor({scout_->steps(), *arrival});
  return spent;
}

uint64_t Timeline::searchBackwards(uint64_t fuel) {
  Search& current = *search_;
  const uint64_t start = scout_->fuelSpent();
  while (true) {
    if (const auto arrival = meets(current.goal, *scout_)) current.match = {scout_->steps(), *arrival};
    if (scout_->steps() == current.last) break;
    if (scout_->fuelSpent() - start >= fuel) return fuel;
    scout_->step();
  }
  const uint64_t spent = scout_->fuelSpent() - start;
  if (current.match) {
    headFor(*current.match);
  } else if (current.first > 0) {
    searchStretchEndingAt(current.first - 1);
  } else if (current.goal.breakpoints) {
    headFor({0, Arrival::Edge});
  } else {
    endMove(Arrival::NotFound);
  }
  return spent;
}

uint64_t Timeline::travel(uint64_t fuel) {
  const uint64_t distance = destination_.step - scout_->steps();
  if (scout_->outcome()) {
    headFor({scout_->steps(), Arrival::Edge});
    return 0;
  }
  if (distance <= 1) {
    arrive();
    return 1;
  }
  if (distance <= kRecentSteps) return advance(*scout_, fuel, destination_.step - 1);
  const uint64_t spent = advance(*scout_, fuel, destination_.step - kRecentSteps);
  if (scout_->steps() == destination_.step - kRecentSteps) recent_ = scout_;
  return spent;
}

void Timeline::arrive() {
  std::optional<Machine> before;
  if (destination_.step > 0) {
    before = scout_;
    advance(*scout_, 1);
  }
  if (turnsBackToViolation()) return;
  before_ = std::move(before);
  now_ = std::move(*scout_);
  endMove(destination_.arrival);
  lookAhead();
}

void Timeline::lookAhead() {
  if (now_.observer() == nullptr || now_.steps() < furthestStep_) return;
  Machine next = now_;
  next.step();
  recordViolations(next);
}

void Timeline::endMove(Arrival arrival) {
  scout_.reset();
  search_.reset();
  arrival_ = arrival;
}

void Timeline::stop() {
  if (!isMoving()) return;
  if (scout_->steps() <= now_.steps() || scout_->outcome()) return endMove(Arrival::Stopped);
  heedsViolations_ = false;
  destination_ = {scout_->steps() + 1, Arrival::Stopped};
  arrive();
}

bool Timeline::explore(uint64_t fuel) {
  if (!endIsKnown_ && (!explorer_ || explorer_->steps() < checkpoints_.last().steps())) explorer_ = checkpoints_.last();
  for (uint64_t spent = 0; !endIsKnown_ && spent < fuel;) spent += advance(*explorer_, fuel - spent);
  if (endIsKnown_) explorer_.reset();
  return endIsKnown_;
}

/// Runs a machine no further than to the next checkpoint, and gives the fuel that it spent.
uint64_t Timeline::advance(Machine& machine, uint64_t fuel, uint64_t lastStep) {
  const uint64_t start = machine.fuelSpent();
  machine.run(std::min(fuel, checkpoints_.fuelUntilDue(machine)), lastStep);
  record(machine);
  return machine.fuelSpent() - start;
}

void Timeline::record(const Machine& machine) {
  checkpoints_.offer(machine);
  furthestStep_ = std::max(furthestStep_, machine.steps());
  if (machine.outcome()) endIsKnown_ = true;
  recordViolations(machine);
}

void Timeline::recordViolations(const Machine& machine) {
  const std::span<const Violation> found = machine.violations();
  if (found.size() > violations_.size()) violations_.assign(found.begin(), found.end());
}

}  // namespace spillway::stepper
