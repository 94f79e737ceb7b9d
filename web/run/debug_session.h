#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/engines/call_text.h"
#include "core/inspect/run/debugger.h"
#include "core/inspect/run/heap_view.h"
#include "web/document/listing.h"
#include "web/document/sliced_run.h"
#include "web/run/variable_list.h"

namespace spillway::web {

using inspect::Stride;
using stepper::Direction;

enum class Move : uint8_t { Step, Over, Out, Run };

/// One call that the user steps through. A short move is over at once, and a long one goes on in slices.
class DebugSession {
 public:
  /// The fuel that it spends, unasked, on looking for the end of the run. An endless loop must not keep the page busy.
  static constexpr uint64_t kLookAhead = 20'000'000;

  DebugSession(std::shared_ptr<const Compilation> compilation, Call call);

  const inspect::Debugger& debugger() const { return debugger_; }
  const stepper::Timeline& timeline() const { return debugger_.timeline(); }
  const stepper::Machine& now() const { return timeline().now(); }
  const inspect::RunState& state() const { return debugger_.state(); }

  // Each is made when a panel first asks for it, and is good until the next move ends.
  const VariableList& variables() const;
  const inspect::HeapView& heap() const;

  std::string callText() const { return callTextOf(debugger_.compilation(), debugger_.call()); }
  /// Without its input, for a sentence.
  std::string shortCallText() const { return describe(debugger_.compilation(), debugger_.call()); }
  bool isMoving() const { return timeline().isMoving(); }
  /// Whether the move is to a step that was named, as after an edit or from a link.
  bool isSeeking() const { return sought_.has_value(); }
  /// The instruction that runs next, or that has trapped; none during a move, in the interpreter, or after the end.
  std::optional<InstructionRef> here() const;
  /// The safepoint at which the last step handed its frame to the interpreter, if it did.
  std::optional<InstructionRef> justLeft() const;
  /// The present step or, on the way to one that was named, that one.
  uint64_t intendedStep() const { return sought_ ? sought_->step : now().steps(); }
  /// Likewise its stop, where the step has several and the run stands at an early one.
  std::optional<size_t> intendedStop() const { return sought_ ? sought_->stop : debugger_.earlyStop(); }
  bool hasFailed() const { return now().outcome() && now().outcome()->status != Status::Returned; }
  /// What the next instruction breaks of the calling convention; nothing during a move.
  std::span<const Violation> violations() const {
    return isMoving() ? std::span<const Violation>() : timeline().violationsAhead();
  }
  /// "returned 55". The run must have come to its end.
  std::string ending() const;
  /// Where a run is that goes on with no frames, as after a forged return address: "has gone to 0x41, …". Else nothing.
  std::string detour() const;
  /// What there is to say of how the last move ended: "returned 55", "at a breakpoint", or nothing.
  const std::string& remark() const { return remark_; }
  /// Counts the moves that have ended, which is a panel's cue to show the new place.
  uint64_t arrivals() const { return arrivals_; }
  /// The source line that the run is at, or that has ended it with a trap; otherwise, as during a move, 0.
  Line line() const;
  /// The instruction to look at: the next; or the last, if that ended the run or answers "Who wrote this?"; or the
  /// safepoint that was just left for the interpreter.
  std::optional<InstructionRef> focus() const;

  /// They hold at once, even in a move that is under way.
  void setBreakpoints(std::vector<uint64_t> addresses, std::set<Line> lines);

  /// It starts where a move that is under way has got to or, if that is to a step that was named, waits for it.
  void move(Move move, Stride stride, Direction direction);
  void seek(uint64_t step, std::optional<size_t> stop = std::nullopt);
  void seekCount(Counter counter, Direction direction);
  /// "Who wrote this?" The `name` is for the remark.
  void seekLastWrite(Reg reg);
  void seekLastWrite(stepper::MemoryRange bytes, std::string name);
  /// Ends the move that is under way, and all looking ahead.
  void stop();

  bool hasWork() const;
  /// Always makes some progress, even past the deadline. Returns whether a move, or the look ahead, came to its end.
  bool advanceUntil(Clock::time_point deadline);

 private:
  struct Position {
    uint64_t step;
    std::optional<size_t> stop;
  };

  struct WaitingMove {
    Move move;
    Stride stride;
    Direction direction;
  };

  void interrupt();
  void setOut(std::optional<Position> sought = std::nullopt, std::string written = "");
  void advance();
  void arrive();
  bool hasFoundWriter() const;
  std::string remarkOnArrival() const;
  std::string remarkOnRuntime() const;

  inspect::Debugger debugger_;
  mutable std::optional<VariableList> variables_;
  mutable std::optional<inspect::HeapView> heap_;
  std::string remark_;
  uint64_t arrivals_ = 0;
  uint64_t fuelToLookAhead_ = kLookAhead;
  bool hasBreakpoints_ = false;
  std::optional<Pause> departure_;  // of the last move

  // What the move under way is after, if it is a step, the writer of something, or just the next breakpoint.
  std::optional<Position> sought_;
  std::string written_;
  std::optional<Direction> running_;
  std::optional<WaitingMove> waiting_;
};

}  // namespace spillway::web
