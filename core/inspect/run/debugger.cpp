#include "core/inspect/run/debugger.h"

#include <algorithm>
#include <utility>

#include "core/convention/checker.h"
#include "core/inspect/run/runtime_events.h"

namespace spillway::inspect {

using stepper::Arrival;
using stepper::Machine;

Debugger::Debugger(std::shared_ptr<const Compilation> compilation, Call call)
    : compilation_(std::move(compilation)),
      call_(std::move(call)),
      places_(spillway::layoutOf(*compilation_, call_)),
      timeline_(convention::startMachine(compilation_->image(), launchOf(*compilation_, call_))),
      stops_(stopsOf(*compilation_, now())),
      state_(*compilation_, now()) {
  standAt(usualStop());
}

std::optional<size_t> Debugger::earlyStop() const { return stop_ == usualStop() ? std::nullopt : std::optional(stop_); }

StackFrame Debugger::stackFrameOf(size_t call) const {
  if (state_.activations()[call].isAssembly) return inspect::stackFrameOf(state_, entriesOf(call));
  const Frame& outermost = state_.frames()[state_.activations()[call].frames.first];
  return inspect::stackFrameOf(state_, call, layoutOf(outermost.function));
}

const FrameReport& Debugger::layoutOf(FunctionId function) const {
  const auto [layout, isNew] = layouts_.try_emplace(function);
  if (isNew) layout->second = reportOnFrame(*compilation_, function);
  return layout->second;
}

void Debugger::setBreakpoints(std::vector<uint64_t> addresses, std::set<Line> lines) {
  addresses_ = std::move(addresses);
  lines_ = std::move(lines);
  if (lines_.empty()) return timeline_.setBreakpoints(addresses_);
  std::vector<uint64_t> all = addressesOf(*compilation_, lines_);
  all.insert(all.end(), addresses_.begin(), addresses_.end());
  const auto hasMarkedStop = hasStop([this](const Stop& stop) { return isMarked(stop); });
  timeline_.setBreakpoints(std::move(all), [this, hasMarkedStop](const Machine& machine) {
    return isAtMarkedAddress(machine) || hasMarkedStop(machine);
  });
}

bool Debugger::isAtMarkedAddress(const Machine& machine) const {
  if (machine.outcome() || machine.vm().isInterpreting()) return false;
  return std::find(addresses_.begin(), addresses_.end(), machine.registers().rip) != addresses_.end();
}

bool Debugger::isAtBreakpoint() const {
  if (stop_ > 0 && isInAssembly() && isMarked(stops_.front())) return true;
  return (state_.stop() && isMarked(*state_.stop())) || isAtMarkedAddress(now());
}

bool Debugger::isInAssembly() const {
  const CodeRecord* function = compilation_->image()->recordAt(now().registers().rip);
  return function != nullptr && function->isAssembly;
}

Depth Debugger::depth() const { return state_.stop() ? state_.stop()->depth : depthOf(*compilation_, now()); }

void Debugger::stepInto(Stride stride, Direction direction) {
  if (stride == Stride::Line) return goToLine([](const Stop&) { return true; }, direction);
  quest_ = Quest();
  timeline_.stepInto(direction);
}

void Debugger::stepOver(Stride stride, Direction direction) {
  // Once the outermost call has returned there is no frame to stay in, and all of the run would be stepped over.
  if (state_.frames().empty()) return stepInto(stride, direction);
  const Depth from = depth();
  if (stride == Stride::Line) return goToLine([from](const Stop& stop) { return stop.depth <= from; }, direction);
  quest_ = Quest{direction};
  if (!now().vm().isInterpreting()) return timeline_.stepOver(direction);
  timeline_.runUntil([this, from](const Machine& machine) { return depthOf(*compilation_, machine) <= from; },
                     direction);
}

void Debugger::stepOut(Stride stride, Direction direction) {
  const Depth from = depth();
  if (stride == Stride::Line) return goToLine([from](const Stop& stop) { return stop.depth < from; }, direction);
  quest_ = Quest{direction};
  if (!now().vm().isInterpreting()) return timeline_.stepOut(direction);
  timeline_.runUntil([this, from](const Machine& machine) { return depthOf(*compilation_, machine) < from; },
                     direction);
}

void Debugger::run(Direction direction) {
  if (startsQuest({}, direction)) timeline_.run(direction);
}

void Debugger::goToLine(Wanted wanted, Direction direction) {
  const auto isStatement = [wanted = std::move(wanted)](const Stop& stop) { return !stop.isHeader && wanted(stop); };
  if (startsQuest(isStatement, direction)) timeline_.runUntil(hasStop(isStatement), direction);
}

stepper::Timeline::Condition Debugger::hasStop(Wanted wanted) const {
  return [this, wanted = std::move(wanted)](const Machine& machine) {
    const std::vector<Stop> stops = stopsOf(*compilation_, machine);
    return std::any_of(stops.begin(), stops.end(), wanted);
  };
}

/// Says whether the move has to leave the present step.
bool Debugger::startsQuest(Wanted wanted, Direction direction) {
  quest_ = Quest{direction, std::move(wanted)};
  quest_->found = direction == Direction::Forwards ? nearestStop(stop_ + 1, stops_.size()) : nearestStop(0, stop_);
  if (quest_->found) timeline_.seek(now().steps());
  return !quest_->found;
}

/// The one that the quest meets first, among some of the present step's.
std::optional<size_t> Debugger::nearestStop(size_t first, size_t end) const {
  std::optional<size_t> found;
  for (size_t i = first; i < end && !(found && quest_->direction == Direction::Forwards); ++i) {
    if (isMarked(stops_[i]) || (quest_->wanted && quest_->wanted(stops_[i]))) found = i;
  }
  return found;
}

void Debugger::seek(uint64_t step, std::optional<size_t> stop) {
  quest_ = Quest{.found = stop};
  timeline_.seek(step);
}

void Debugger::seekCount(Counter counter, Direction direction) {
  quest_ = Quest{direction};
  const uint64_t count = countOf(counter, now());
  timeline_.runUntil([counter, count](const Machine& machine) { return countOf(counter, machine) != count; },
                     direction);
}

void Debugger::seekLastWrite(Reg reg) {
  quest_ = Quest();
  timeline_.seekLastWrite(reg);
}

void Debugger::seekLastWrite(guest::MemoryRange bytes) {
  quest_ = Quest();
  timeline_.seekLastWrite(bytes);
}

bool Debugger::work(uint64_t fuel) {
  if (!timeline_.work(fuel)) return false;
  if (quest_) arrive();
  return true;
}

void Debugger::stop() {
  timeline_.stop();
  if (quest_) arrive();
}

void Debugger::arrive() {
  arrival_ = timeline_.arrival();
  stops_ = stopsOf(*compilation_, now());
  const bool isAtStop = arrival_ == Arrival::Breakpoint || (arrival_ == Arrival::Reached && quest_->wanted);
  const std::optional<size_t> found = quest_->found || !isAtStop ? quest_->found : nearestStop(0, stops_.size());
  if (found && *found < stops_.size()) {
    const bool isWanted = quest_->wanted && quest_->wanted(stops_[*found]);
    arrival_ = !isWanted && isMarked(stops_[*found]) ? Arrival::Breakpoint : Arrival::Reached;
    standAt(*found);
  } else {
    standAt(usualStop());
  }
  quest_.reset();
}

void Debugger::standAt(size_t stop) {
  stop_ = stop;
  state_ = RunState(*compilation_, now(), stop < stops_.size() ? std::optional(stops_[stop]) : std::nullopt);
}

/// A move that ends at an instruction has passed the lines that only lead up to it. At the start none is passed,
/// but for a label in assembly.
size_t Debugger::usualStop() const {
  if (!stops_.empty() && isInAssembly()) return stops_.size() - 1;
  if (stops_.empty() || now().steps() == 0 || stops_.back().compiled == nullptr) return 0;
  const CodePlace place = *placeAt(*compilation_, now().registers().rip);
  const Site& site = compilation_->describe(place.function).locations.instructions[place.instruction].site;
  return stops_.size() - (stops_.back().compiled->site == site ? 1 : 0);
}

}  // namespace spillway::inspect
