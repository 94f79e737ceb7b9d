#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/engines/run.h"
#include "core/interp/judge/judge.h"
#include "core/runtime/loans.h"
#include "core/stepper/memory.h"
#include "shell/fuzz/placements.h"

namespace spillway::fuzz {

/// Counts the stops of a trace.
enum class StopId : uint32_t {};

/// Where the stack or the heap runs out is each engine's own affair.
bool hasRunOutOfRoom(const Outcome& outcome);

/// The reference interpreter, a statement at a time, and the value that each variable was last assigned. The
/// interpreter forgets a dead one, but a trace may still show it.
class Witness {
 public:
  /// How a value came to be. Copies, arguments and results hand it on.
  struct Making {
    Op op = Op::Constant;       // also for what the run was given, and for what it has caught
    StopId stop = kNo<StopId>;  // for its statement, if the trace had one
    bool isNested = false;      // its statement assigns no variable of the source
    bool showsAddress = false;  // it is a number that was computed from one, and so is each engine's own
  };

  struct Local {
    bool isAssigned = false;
    bool isAllocated = false;  // the trace has shown its object or its elements in memory
    Making making;
    WideBits bits{};  // of a stack array, its address
    WideBits unset{};

    /// Whether a number may be shown for it. Any may for the bits that were never set.
    bool admits(WideBits shown, Type type) const;
  };

  struct Frame {
    FunctionId function{};
    uint32_t statement = 0;   // the next to run; in a caller, its call
    bool isAnnounced = true;  // the trace has stopped at the call that made it
    IdMap<VariableId, Local> locals;
    bool isLineAnnounced = false;  // it has stopped at an earlier statement of the present line
  };

  Witness(const Compilation& compilation, const Call& call);

  /// `stop` is the trace's for this statement, if it has one. A statement that ends the run leaves all as it was.
  void step(StopId stop);
  bool isOver() const { return isOver_; }
  bool hasLeftAllFrames() const { return interpreter_.depth() == 0; }
  /// Whether it has ended where the machine may do as it likes.
  bool hasGivenUp() const { return hasRunOutOfRoom(interpreter_.outcome()) || interpreter_.violation(); }
  void noteAllocated(size_t depth, VariableId variable) { frames_[depth].locals[variable].isAllocated = true; }

  /// The outermost first.
  std::span<const Frame> frames() const { return frames_; }

  // Of the innermost frame.
  const Local& local(VariableId variable) const { return frames_.back().locals[variable]; }
  const program::Function& function() const { return program_.functions[frames_.back().function]; }
  const program::Statement& statement() const { return function().statements[frames_.back().statement]; }
  Line line() const { return program_.lineOf(statement().position); }

  /// Whether the statement after the present one is more of its line, and can be reached in no other way.
  bool lineGoesOn() const;

  Placements& placements() { return placements_; }
  const Placements& placements() const { return placements_; }
  /// Whether some bytes of a stack array mean the same on every engine. Addresses and padding do not.
  bool areComparable(size_t depth, VariableId array, size_t offset, size_t size) const;

  const guest::Memory& memory() const { return memory_; }
  std::span<const uint8_t> elementsOf(size_t depth, VariableId array) const {
    return hasLeftAllFrames() ? std::span<const uint8_t>() : interpreter_.elementsAt(depth, array);
  }

 private:
  using Makings = std::vector<Making>;

  /// Gives whether the statement has thrown.
  bool execute();
  void updateRoots(Collector& collector);
  const program::Target* targetToBeTaken() const;
  Makings makingsOf(std::span<const program::Operand> operands) const;
  void noteOpaqueWrite();
  void noteResult(const program::Statement& done, StopId stop, const Makings& makings);
  void enter(FunctionId function, bool isAnnounced, const Makings& makings);
  void note(std::span<const program::Assignee> assignees, const Makings& makings);

  const Compilation& compilation_;
  const program::Program& program_;
  stepper::Memory memory_;
  Heap heap_;
  Loans loans_;
  Output output_;
  interp::Judge interpreter_;
  std::vector<Frame> frames_;
  Placements placements_;
  std::set<interp::ObjectNumber>
      opaque_;  // the raw objects that have been given an address, or a struct with its padding
  bool isOver_ = false;
};

}  // namespace spillway::fuzz
