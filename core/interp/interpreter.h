#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/program/program.h"
#include "core/runtime/heap.h"
#include "core/runtime/outcome.h"
#include "core/runtime/output.h"

namespace spillway::interp {

/// What a run has besides its frames. Compiled code has the same, so the two can take turns.
struct World {
  guest::Memory& memory;
  Heap& heap;
  Output& output;
  const RootWalk& roots;  // all of them, the interpreter's included
};

/// Why the interpreter has stopped.
enum class Stop : uint8_t {
  Paused,
  Ended,    // see outcome()
  Calls,    // callee() with arguments(), and waits for finishCall or raise
  Returns,  // result(), to a caller that is not interpreted
  Throws,   // result(), at a caller that is not interpreted
};

enum class Callees : uint8_t { Interpreted, Compiled };

/// The reference for what a program means, and where deoptimisation lands. It runs the checked source as it was
/// written, so it shares no pass with the compiler. Its frames are data, so it neither recurses nor blocks, and a run
/// can be copied.
class Interpreter {
 public:
  Interpreter(const program::Program& program, Callees callees) : program_(&program), callees_(callees) {}

  /// Makes a call from outside. In every list of values here, a wide one takes several words.
  void start(FunctionId function, std::span<const uint64_t> arguments);

  /// Runs statements until about `fuel` is spent, and always at least one. Among compiled callers it also pauses after
  /// a `throw`, so that the handler can be looked for while all frames are there.
  Stop run(uint64_t fuel, const World& world);
  uint64_t fuelSpent() const { return spent_; }

  const Outcome& outcome() const { return outcome_; }
  FunctionId callee() const { return presentStatement().callee; }
  std::span<const uint64_t> arguments() const { return gathered_; }
  const WideBits& result() const { return result_; }
  /// The function whose frame was popped last.
  FunctionId lastLeft() const { return idOf(*lastLeft_); }
  uint32_t line() const { return program_->lineOf(presentStatement().position); }
  /// Whether an object has been thrown, and no frame has been left for it yet.
  bool hasJustThrown() const { return exception_.value_or(0) != 0 && presentStatement().op == Op::Throw; }
  /// The class that a frame's present statement catches, or Type::None.
  Type caughtAt(size_t depth) const;
  /// How a run ends in which nothing catches the latest exception.
  Outcome uncaught() const;

  // How a call of compiled code ends.
  void finishCall(const WideBits& result);
  void raise(uint64_t exception) { exception_ = exception; }

  // Deoptimisation builds frames with these, from the outermost in.

  /// Adds a frame in which `statement` is under way, and every variable dead. It fails if the stack is full.
  bool pushFrame(FunctionId function, uint32_t statement, bool hasCompiledCaller);
  void setLocal(VariableId variable, const WideBits& bits);
  /// Says that the frame is only there to be left by a throw, and is given none of its variables.
  void goWithoutLocals() { frames_.back().hasLocals = false; }
  /// Makes a stack array, and gives its elements to be filled in; or nothing if the stack is full.
  std::optional<std::span<uint8_t>> addArray(VariableId variable);
  /// The monitor has been entered already.
  void addLock(uint64_t owner) { locks_.push_back(owner); }
  /// Has the innermost frame run its statement again, with these operands.
  void repeatStatement(std::span<const uint64_t> operandStack);

  void updateRoots(Collector& collector);

  /// Where a frame is, for those who watch.
  struct Position {
    FunctionId function{};
    uint32_t statement = 0;   // the next to run; in a frame that waits, its call
    bool hasStarted = false;  // the statement is under way, if only in the code that was deoptimised
    bool hasCompiledCaller = false;
  };

  /// The same with its values, which take longer to find.
  struct FrameView : Position {
    std::vector<std::pair<VariableId, WideBits>> locals;  // those that are live, but for stack arrays
    std::vector<std::pair<VariableId, std::span<const uint8_t>>> arrays;
    std::span<const uint64_t> stack;
    std::span<const uint64_t> locks;
  };

  size_t depth() const { return frames_.size(); }
  /// The outermost is number 0.
  Position positionAt(size_t depth) const;
  FrameView frameAt(size_t depth) const;
  /// What a variable of the innermost frame has just been assigned, even if it is dead.
  WideBits assignedTo(VariableId variable) const;
  /// Those of a stack array, or none before it is made.
  std::span<const uint8_t> elementsAt(size_t depth, VariableId array) const;
  /// The exception that is being thrown, if one is.
  const std::optional<uint64_t>& exception() const { return exception_; }
  size_t bytesUsed() const {
    return sizeof(Frame) * frames_.size() + sizeof(uint64_t) * (values_.size() + locks_.size()) + arrays_.size();
  }

 private:
  using Operands = std::span<const program::Operand>;

  struct Frame {
    const program::Function* function;
    uint32_t next;    // the statement to run; in a caller, the one after its call
    uint32_t values;  // where its variables start in values_
    uint32_t arrays;  // where its arrays start in arrays_
    uint32_t locks;   // where its locks start in locks_
    bool hasCompiledCaller = false;
    bool isWaiting = false;  // for a call
    bool isPacked = false;   // it has only the variables that its call must keep, one after the other
    bool hasLocals = true;
  };

  /// What a frame still needs while a statement is under way.
  struct Needs {
    std::vector<VariableId> kept;      // the live variables and all that have a place in arrays_, in order
    std::vector<uint32_t> references;  // places in `kept`
  };

  // interpreter.cpp: statements
  void execute(const program::Statement& statement);
  void computeArithmetic(const program::Statement& statement, Operands operands);
  void gather(Operands arguments);
  void assignGathered(std::span<const program::Assignee> parameters);
  void jump(const program::Target& target);
  void enterLabel(const program::Label& label);
  void guard(const program::Statement& statement, Operands operands);
  void call(const program::Statement& statement, Operands arguments);
  void leave(const WideBits& result);
  void unwindFrame();
  void print(Operands items);
  void end(Outcome outcome);
  void trap(Trap trap) { end(Outcome::trapped(trap)); }

  // vectors.cpp
  void computeVector(const program::Statement& statement, Operands operands);
  WideBits readWhole(const program::Operand& operand);
  /// The value of a variable whose word is `held`.
  WideBits wholeOf(uint64_t held, Type type) const;

  // frames.cpp
  bool reserveStack(uint64_t bytes);
  void popFrame();
  void wait();
  void stopWaiting();
  const Needs& needsOf(const Frame& frame) const;
  size_t placeOf(VariableId variable, const Frame& frame) const;

  // memory.cpp: arrays, objects and monitors
  void makeArray(VariableId array);
  void accessStackArray(const program::Statement& statement, Operands operands);
  Type typeMovedBy(const program::Statement& access, Operands operands) const;
  void accessObject(const program::Statement& statement, Operands operands);
  void accessElement(const program::Statement& statement, Operands operands, uint64_t array);
  void allocate(const program::Statement& statement, Operands operands);
  void collect();
  void unlock();

  FunctionId idOf(const program::Function& source) const {
    return idAt<FunctionId>(&source - &*program_->functions.begin());
  }
  const program::Function& function() const { return *frames_.back().function; }
  const program::Statement& presentStatement() const { return function().statements[frames_.back().next - 1]; }
  uint64_t& valueOf(VariableId variable) { return values_[frames_.back().values + indexOf(variable)]; }
  uint64_t read(const program::Operand& operand) {
    return operand.isVariable() ? valueOf(operand.variable) : operand.bits;
  }

  const program::Program* program_;
  Callees callees_;
  std::vector<Frame> frames_;
  std::vector<uint64_t>
      values_;  // a stack array or a wide variable holds one more than its place in arrays_, once it has one
  std::vector<uint8_t> arrays_;
  std::vector<uint64_t> locks_;
  std::vector<uint64_t> operandStack_;  // of a guard that is to run again
  bool isRepeating_ = false;
  std::vector<uint64_t> gathered_;
  std::optional<uint64_t> exception_;
  uint32_t lineOfThrow_ = 0;
  std::shared_ptr<std::map<const program::Statement*, Needs>> needs_ =
      std::make_shared<std::map<const program::Statement*, Needs>>();

  // These are good during one `run`, and until the next.
  const World* world_ = nullptr;
  uint64_t spent_ = 0;
  Stop stop_ = Stop::Paused;
  WideBits result_{};
  const program::Function* lastLeft_ = nullptr;
  Outcome outcome_;
};

/// Clearing or moving this many bytes costs as much fuel as one statement.
constexpr uint64_t kBytesPerStep = 128;

}  // namespace spillway::interp
