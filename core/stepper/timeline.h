#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/stepper/checkpoints.h"
#include "core/stepper/machine.h"

namespace spillway::stepper {

enum class Direction : uint8_t { Forwards, Backwards };

/// Why the last move ended where it did.
enum class Arrival : uint8_t {
  Reached,     // what was asked for
  Breakpoint,  // on the way
  Violation,   // on the way: the next step breaks the convention
  Edge,        // of the run: its start or its end came first
  NotFound,    // nothing has written it, and the present has not moved
  Stopped,
};

/// What the last step changed. A write of the value that was there is no change.
struct Changes {
  RegisterSet registers;
  Flags flags = 0;                  // in value, or in being defined
  std::vector<MemoryRange> memory;  // in order of address
};

/// A run that can be moved through in both directions, by checkpoints and replay. Step n is the state after n
/// instructions, with rip at the next.
///
/// A move only says where to go, and replaces any that is under way. `work` then gets there in slices, and `now` stays
/// as it was until the move is complete. One that stops at breakpoints also stops before a step that has a violation.
class Timeline {
 public:
  using Condition = std::function<bool(const Machine&)>;

  Timeline(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
           const CheckpointLimits& limits = {})
      : Timeline(Machine(image, launch), limits) {}

  /// The machine must be at step 0.
  explicit Timeline(Machine start, const CheckpointLimits& limits = {});

  /// The present: registers, memory, active calls, the last write, the output, and the outcome at the last step.
  const Machine& now() const { return now_; }

  /// One step earlier, except at step 0. Its rip is the instruction that has just been executed.
  const std::optional<Machine>& before() const { return before_; }

  Changes changes() const;

  /// Those of the step that comes next.
  std::span<const Violation> violationsAhead() const;

  /// Addresses of instructions. A move stops before executing one, but not at the step that it starts from.
  /// Given a condition, a move stops at an address only if that holds. The interpreter has no addresses, so while it
  /// runs the condition alone decides.
  void setBreakpoints(std::vector<uint64_t> addresses, Condition condition = {});

  /// Goes to a step, or to the last if there are fewer. It ignores breakpoints.
  void seek(uint64_t step);
  void stepInto(Direction direction);

  /// To the nearest step that is not inside a call made from here.
  void stepOver(Direction direction);

  /// To just after the present call has returned, or back to the `call` that made it.
  void stepOut(Direction direction);

  /// To the nearest breakpoint.
  void run(Direction direction);

  /// To the nearest step at which a condition holds, or to a breakpoint on the way.
  void runUntil(Condition condition, Direction direction);

  /// To just after the latest write, which may be the present step. A write of an equal value counts.
  void seekLastWrite(Reg reg);
  void seekLastWrite(MemoryRange bytes);

  /// Spends about `fuel`, in Machine's units, on the move that is under way. Gives whether it is complete.
  bool work(uint64_t fuel);
  bool isMoving() const { return scout_.has_value(); }

  /// The step that the move has got to, for showing progress.
  uint64_t progress() const { return (scout_ ? *scout_ : now_).steps(); }

  /// Ends the move at once: where it has got to if it goes forwards, and otherwise where it began.
  void stop();

  Arrival arrival() const { return arrival_; }

  /// Runs ahead to find how long the run is, without moving the present. Gives whether its end is known.
  bool explore(uint64_t fuel);

  uint64_t furthestStep() const { return furthestStep_; }
  bool endIsKnown() const { return endIsKnown_; }

  size_t checkpointBytes() const { return checkpoints_.bytes(); }

 private:
  /// What makes a step the one that is looked for. Any part will do.
  struct Goal {
    bool breakpoints = false;
    size_t fewerCallsThan = 0;
    RegisterSet writtenRegisters;
    MemoryRange writtenBytes;
    Condition condition;
  };

  struct Match {
    uint64_t step;
    Arrival arrival;
  };

  /// Backwards, the scout replays one stretch between checkpoints after another, the latest first, and the last match
  /// in a stretch wins.
  struct Search {
    Goal goal;
    Direction direction;
    uint64_t first = 0;
    uint64_t last = 0;
    std::optional<Match> match;
  };

  std::optional<Arrival> meets(const Goal& goal, const Machine& machine) const;
  const Machine& nearestBefore(uint64_t step) const;

  bool isAtBreakpoint(const Machine& machine) const;
  void search(const Goal& goal, Direction direction);
  void searchStretchEndingAt(uint64_t last);
  void headFor(Match destination);
  bool turnsBackToViolation();

  uint64_t searchForwards(uint64_t fuel);
  uint64_t searchBackwards(uint64_t fuel);
  uint64_t travel(uint64_t fuel);
  void arrive();
  void endMove(Arrival arrival);

  uint64_t advance(Machine& machine, uint64_t fuel, uint64_t lastStep = UINT64_MAX);
  void record(const Machine& machine);
  void recordViolations(const Machine& machine);
  void lookAhead();

  Machine now_;
  std::optional<Machine> before_;
  Checkpoints checkpoints_;
  std::optional<Machine> recent_;  // a little before the present, so that steps back are quick in a long run too
  std::optional<Machine> explorer_;
  std::vector<uint64_t> breakpoints_;
  Condition breakCondition_;
  uint64_t furthestStep_ = 0;
  bool endIsKnown_ = false;
  std::vector<Violation> violations_;  // all that any machine has come to

  // A move is a search for a step, unless it names one, and then the journey there. The scout makes both.
  std::optional<Machine> scout_;
  std::optional<Search> search_;
  Match destination_{};
  bool heedsViolations_ = false;
  Arrival arrival_ = Arrival::Reached;
};

}  // namespace spillway::stepper
