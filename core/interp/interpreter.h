#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/program/program.h"
#include "core/runtime/heap.h"
#include "core/runtime/outcome.h"
#include "core/runtime/output.h"

namespace spillway::interp {

/// What raw memory needs behind compiled code.
struct Linkage {
  std::function<uint64_t(Symbol)> addressOf;
  uint64_t stackLimit = 0;  // the stack's lowest address
  Abi abi = Abi::SystemV;
};

/// What a run has besides its frames. Compiled code has the same, so the two can take turns.
struct World {
  guest::Memory& memory;
  Heap& heap;
  Output& output;
  const RootWalk& roots;  // all of them, the interpreter's included
  const Linkage* linkage = nullptr;
};

/// Why the interpreter has stopped.
enum class Stop : uint8_t {
  Paused,
  Ended,    // see outcome()
  Calls,    // presentStatement() with arguments(), and waits for finishCall, raise or leaveForTail
  Returns,  // result(), to a caller that is not interpreted
  Throws,   // result(), at a caller that is not interpreted
};

enum class Callees : uint8_t { Interpreted, Compiled };

/// The reference for what a program means, and where deoptimisation lands. It runs the checked source as it was
/// written, so it shares no pass with the compiler. Its frames are data, so it neither recurses nor blocks, and a run
/// can be copied.
///
/// With pointers it does what the bytes do, in the guest's memory, and so needs compiled code before it. A run that is
/// interpreted from the start has a Judge for that.
class Interpreter {
 public:
  Interpreter(const program::Program& program, Callees callees) : program_(&program), callees_(callees) {}
  Interpreter(const Interpreter&) = default;
  Interpreter(Interpreter&&) = default;
  Interpreter& operator=(const Interpreter&) = default;
  Interpreter& operator=(Interpreter&&) = default;
  virtual ~Interpreter() = default;

  /// Makes a call from outside. In every list of values here, a wide one takes several words.
  virtual void start(FunctionId function, std::span<const uint64_t> arguments);

  /// Runs statements until about `fuel` is spent, and always at least one. Among compiled callers it also pauses after
  /// a `throw`, so that the handler can be looked for while all frames are there.
  virtual Stop run(uint64_t fuel, const World& world);
  uint64_t fuelSpent() const { return spent_; }

  const Outcome& outcome() const { return outcome_; }
  const program::Statement& presentStatement() const { return function().statements[frames_.back().next - 1]; }
  /// Of Op::Call. The other calls have an address.
  FunctionId callee() const { return presentStatement().callee; }
  uint64_t calleeAddress() const { return calleeAddress_; }
  /// An aggregate is the address of its bytes. Op::CallAt has one more for an aggregate result, to write it to.
  std::span<const uint64_t> arguments() const { return gathered_; }
  /// The lowest address that its frames use on the guest's stack, or UINT64_MAX if they use none.
  uint64_t stackPointer() const { return stackUses_.empty() ? UINT64_MAX : stackUses_.back().pointer; }
  const WideBits& result() const { return result_; }
  /// The function whose frame was popped last.
  FunctionId lastLeft() const { return idOf(*lastLeft_); }
  Line line() const { return program_->lineOf(presentStatement().position); }
  /// Whether an object has been thrown, and no frame has been left for it yet.
  bool hasJustThrown() const { return exception_.value_or(0) != 0 && presentStatement().op == Op::Throw; }
  /// The class that a frame's present statement catches, or Type::None.
  Type caughtAt(size_t depth) const;
  /// How a run ends in which nothing catches the latest exception.
  Outcome uncaught() const;

  // How a call of compiled code ends.

  /// After a `tail`, the next `run` returns this result.
  void finishCall(const WideBits& result);
  /// Drops the innermost frame, since the callee of its `tail` takes over its return address.
  void leaveForTail() { popFrame(); }
  void raise(uint64_t exception) { exception_ = exception; }

  // Deoptimisation builds frames with these, from the outermost in.

  /// Adds a frame in which `statement` is under way, and every variable dead. It fails if the stack is full.
  bool pushFrame(FunctionId function, uint32_t statement, bool hasCompiledCaller);
  const program::Variable& declarationOf(VariableId variable) const { return function().variables[variable]; }
  void setLocal(VariableId variable, const WideBits& bits);
  /// Says that the frame is only there to be left by a throw, and is given none of its variables.
  void goWithoutLocals() { frames_.back().hasLocals = false; }
  /// Makes a stack array, and gives its elements to be filled in; or nothing if the stack is full.
  std::optional<std::span<uint8_t>> addArray(VariableId variable);
  /// Leaves the compiled frame where it is, from `frameRsp` up and down to `rsp`, if the innermost function has slots
  /// or arguments there that a pointer may lead to.
  void keepCompiledFrame(const CodeRecord& code, uint64_t frameRsp, uint64_t rsp);

  /// A slot that is in the guest's memory.
  struct GuestSlot {
    uint64_t address = 0;
    uint64_t length = 0;
    uint64_t stackPointerBefore = 0;  // if its length is not fixed
  };
  static bool isOnGuestStack(const program::Variable& slot) {
    return slot.isAddressTaken || slot.slot.hasRunTimeLength;
  }
  void setGuestSlot(VariableId variable, const GuestSlot& slot);

  /// The monitor has been entered already.
  void addLock(uint64_t owner) { locks_.push_back(owner); }
  /// Has the innermost frame run its statement again, with these operands.
  void repeatStatement(std::span<const uint64_t> operandStack);

  virtual void updateRoots(Collector& collector);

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
    std::vector<std::pair<VariableId, GuestSlot>> guestSlots;  // also those that only a pointer can still reach
    std::span<const uint64_t> stack;
    std::span<const uint64_t> locks;
  };

  size_t depth() const { return frames_.size(); }
  /// The outermost is number 0.
  Position positionAt(size_t depth) const;
  FrameView frameAt(size_t depth) const;
  /// What a variable of the innermost frame has just been assigned, even if it is dead.
  WideBits assignedTo(VariableId variable) const;
  /// Those of a stack array, or none before it is made or if it is on the guest's stack.
  virtual std::span<const uint8_t> elementsAt(size_t depth, VariableId array) const;
  /// The exception that is being thrown, if one is.
  const std::optional<uint64_t>& exception() const { return exception_; }
  size_t bytesUsed() const {
    return sizeof(Frame) * frames_.size() + sizeof(uint64_t) * (values_.size() + locks_.size()) + arrays_.size();
  }

 protected:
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

  /// A frame that has some of the guest's stack.
  struct StackUse {
    size_t depth;
    const CodeRecord* code;
    uint64_t frameRsp;
    uint64_t pointer;
  };

  // interpreter.cpp: statements
  void beginRun(const World& world);
  void execute(const program::Statement& statement);
  void computeArithmetic(const program::Statement& statement, Operands operands);
  void gather(Operands arguments);
  void assignGathered(std::span<const program::Assignee> parameters);
  const program::Target& caseOf(const program::Statement& statement, Operands operands);
  void jump(const program::Target& target);
  void enterLabel(const program::Label& label);
  void guard(const program::Statement& statement, Operands operands);
  void call(const program::Statement& statement, Operands arguments);
  void callAt(Operands operands);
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

  // guest_access.cpp: slots and pointers, behind compiled code
  void accessGuest(const program::Statement& statement, Operands operands);
  /// Gives the size in bytes, or traps.
  std::optional<uint64_t> sizeOfNewSlot(const program::Variable& slot, Operands operands);
  void makeGuestSlot(VariableId variable, Operands operands);
  /// Of a variable whose word is `held`.
  GuestSlot guestSlotOf(uint64_t held) const;
  GuestSlot guestSlot(VariableId variable) { return guestSlotOf(valueOf(variable)); }
  void accessGuestSlot(const program::Statement& statement, Operands operands);
  void release(VariableId variable);
  uint64_t addressOf(const program::Operand& operand);
  void readGuest(uint64_t address, VariableId result);
  void writeGuest(uint64_t address, const program::Operand& value);
  void copyGuest(uint64_t to, uint64_t from, uint64_t size);
  void fillGuest(uint64_t to, uint8_t byte, uint64_t size);
  void startVaList(uint64_t list);
  void takeVaArg(const program::Statement& statement, Operands operands);
  PassedType typeTakenBy(const program::Statement& vaArg) const;
  void refuseAccess(std::string_view access, uint64_t address);

  FunctionId idOf(const program::Function& source) const {
    return idAt<FunctionId>(&source - &*program_->functions.begin());
  }
  const program::Function& function() const { return *frames_.back().function; }
  uint64_t& valueOf(VariableId variable) { return values_[frames_.back().values + indexOf(variable)]; }
  uint64_t read(const program::Operand& operand) {
    return operand.isVariable() ? valueOf(operand.variable) : operand.bits;
  }
  int64_t readSigned(const program::Operand& operand) { return signExtend(read(operand), widthOf(operand.type)); }

  const program::Program* program_;
  Callees callees_;
  std::vector<Frame> frames_;
  std::vector<uint64_t>
      values_;  // a stack array or a wide variable holds one more than its place in arrays_, once it has one
  std::vector<uint8_t> arrays_;
  std::vector<uint64_t> locks_;
  std::vector<StackUse> stackUses_;
  std::vector<uint64_t> operandStack_;  // of a guard that is to run again
  bool isRepeating_ = false;
  std::vector<uint64_t> gathered_;
  uint64_t calleeAddress_ = 0;
  bool hasTailResult_ = false;  // in result_
  std::optional<uint64_t> exception_;
  Line lineOfThrow_;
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
