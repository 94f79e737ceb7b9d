#pragma once

#include <span>
#include <vector>

#include "core/engines/run.h"
#include "core/interp/interpreter.h"
#include "core/stepper/memory.h"

namespace spillway::fuzz {

/// The reference interpreter, a statement at a time, and the value that each variable was last assigned. The
/// interpreter forgets a dead one, but a trace may still show it.
class Witness {
 public:
  struct Local {
    bool isAssigned = false;
    bool hasCode = false;      // the trace has stopped at the line that computed it
    bool isAllocated = false;  // the trace has shown its object or its elements in memory
    WideBits bits{};
  };

  struct Frame {
    FunctionId function{};
    uint32_t statement = 0;   // the next to run; in a caller, its call
    bool isAnnounced = true;  // the trace has stopped at the call that made it
    IdMap<VariableId, Local> locals;
  };

  Witness(const Compilation& compilation, const Call& call);

  /// `hasStopped` says whether the trace has stopped for this statement. One that ends the run leaves all as it was.
  void step(bool hasStopped);
  bool isOver() const { return isOver_; }
  /// Where the stack or the heap runs out is each engine's own affair.
  bool hasRunOutOfRoom() const;

  /// The outermost first.
  std::span<Frame> frames() { return frames_; }
  const program::Function& function() const { return program_.functions[frames_.back().function]; }
  const program::Statement& statement() const { return function().statements[frames_.back().statement]; }

  const guest::Memory& memory() const { return memory_; }
  std::span<const uint8_t> elementsOf(size_t depth, VariableId array) const {
    return interpreter_.elementsAt(depth, array);
  }

 private:
  using Origins = std::vector<bool>;

  /// Gives whether the statement has thrown.
  bool execute();
  void updateRoots(Collector& collector);
  const program::Target* targetToBeTaken() const;
  Origins originsOf(std::span<const program::Operand> operands) const;
  void enter(FunctionId function, bool isAnnounced, const Origins& origins);
  void note(std::span<const program::Assignee> assignees, const Origins& origins);

  const program::Program& program_;
  stepper::Memory memory_;
  Heap heap_;
  Output output_;
  interp::Interpreter interpreter_;
  std::vector<Frame> frames_;
  bool isOver_ = false;
};

}  // namespace spillway::fuzz
