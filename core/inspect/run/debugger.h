#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "core/engines/run.h"
#include "core/inspect/run/stack.h"
#include "core/stepper/timeline.h"

namespace spillway::inspect {

/// What a move goes by. By line it goes from stop to stop, and an inlined call is a call. By instruction it is not,
/// until a deoptimisation has given it a frame of its own.
enum class Stride : uint8_t { Instruction, Line };

/// One call, on a timeline, that can be moved through in the source's terms. As there, a move only says where to go,
/// and `work` gets there.
class Debugger {
 public:
  using Direction = stepper::Direction;

  Debugger(std::shared_ptr<const Compilation> compilation, Call call);
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;

  const Compilation& compilation() const { return *compilation_; }
  const Call& call() const { return call_; }
  const stepper::Timeline& timeline() const { return timeline_; }

  /// The present. It is good until a move ends.
  const RunState& state() const { return state_; }
  /// What `seek` needs to be told besides the step to come back here, if anything.
  std::optional<size_t> earlyStop() const;
  StackFrame stackFrameOf(size_t call) const;
  /// Of a call of assembly, the same without the wrapping.
  std::vector<StackEntry> entriesOf(size_t call) const { return observedStackOf(state_, call, places_); }
  const FrameReport& layoutOf(FunctionId function) const;

  /// A move ends before these instructions, and at each stop of these lines; but not where it starts.
  void setBreakpoints(std::vector<uint64_t> addresses, std::set<Line> lines);
  bool isAtBreakpoint() const;

  void stepInto(Stride stride, Direction direction);
  /// To the nearest place that is not inside a call made from here.
  void stepOver(Stride stride, Direction direction);
  /// To where the caller goes on, or back to its `call`.
  void stepOut(Stride stride, Direction direction);
  void run(Direction direction);
  /// To a step, and to one of its stops if it has so many.
  void seek(uint64_t step, std::optional<size_t> stop = std::nullopt);
  /// Forwards to just after a counter goes up, or back to just before it last did.
  void seekCount(Counter counter, Direction direction);
  void seekLastWrite(Reg reg);
  void seekLastWrite(guest::MemoryRange bytes);

  // As the timeline has them.
  bool work(uint64_t fuel);
  void stop();
  bool explore(uint64_t fuel) { return timeline_.explore(fuel); }
  stepper::Arrival arrival() const { return arrival_; }

 private:
  using Wanted = std::function<bool(const Stop&)>;

  /// What the move that is under way is after. A step may have several stops, and the timeline knows only steps.
  struct Quest {
    Direction direction = Direction::Forwards;
    Wanted wanted;                // besides the breakpoints
    std::optional<size_t> found;  // among the stops of a step that is known beforehand
  };

  const stepper::Machine& now() const { return timeline_.now(); }
  Depth depth() const;
  bool isInAssembly() const;
  bool isAtMarkedAddress(const stepper::Machine& machine) const;
  bool isMarked(const Stop& stop) const { return lines_.contains(stop.line); }
  void goToLine(Wanted wanted, Direction direction);
  stepper::Timeline::Condition hasStop(Wanted wanted) const;
  bool startsQuest(Wanted wanted, Direction direction);
  std::optional<size_t> nearestStop(size_t first, size_t end) const;
  void arrive();
  void standAt(size_t stop);
  size_t usualStop() const;

  std::shared_ptr<const Compilation> compilation_;
  Call call_;
  CallLayout places_;  // of its arguments
  stepper::Timeline timeline_;
  std::vector<uint64_t> addresses_;
  std::set<Line> lines_;
  std::optional<Quest> quest_;

  stepper::Arrival arrival_ = stepper::Arrival::Reached;
  std::vector<Stop> stops_;  // of the present step
  size_t stop_ = 0;          // the present among them, or their count once they are all passed
  RunState state_;
  mutable std::map<FunctionId, FrameReport> layouts_;
};

}  // namespace spillway::inspect
