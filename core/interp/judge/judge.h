#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/interp/interpreter.h"
#include "core/interp/judge/checked_memory.h"
#include "core/interp/judge/variable_shadows.h"
#include "core/libc/library.h"

namespace spillway::interp {

/// The interpreter of a whole run, which also decides what is defined. It knows the object of each pointer, and which
/// bits were never written, and stops at the first violation with the trap `undefined`. It never accuses a correct
/// program: where it cannot tell, it lets the program go on.
///
/// A program that cannot misbehave is left to the Interpreter, and pays nothing for this.
class Judge final : public Interpreter {
 public:
  Judge(const program::Program& program, const Metadata& metadata, Input input = {});

  /// Makes a block for an argument of the run to point at, as `malloc` would.
  uint64_t lend(std::string_view bytes);
  /// The bytes of the object that starts here, or none if it is dead.
  std::span<const uint8_t> bytesAt(uint64_t address) const;

  void start(FunctionId function, std::span<const uint64_t> arguments) override;
  Stop run(uint64_t fuel, const World& world) override;
  void updateRoots(Collector& collector) override;
  std::span<const uint8_t> elementsAt(size_t depth, VariableId array) const override;

  /// Why the run has ended with the trap `undefined`.
  const std::optional<Violation>& violation() const { return violation_; }
  /// What the program has printed to standard error.
  std::string_view errors() const { return library_.errors(); }
  /// How many the strict functions have run, if the program has any.
  std::optional<uint64_t> instructions() const;
  /// Of a variable of the innermost frame.
  WideBits unsetBitsIn(VariableId variable) const;
  /// Whether each bit of one byte of a stack array is set.
  bool isSetAt(size_t depth, VariableId array, size_t offset) const;

 private:
  class LibraryCaller;

  /// A value on its way from one frame or place to another. An aggregate has its bytes with it.
  struct Passed {
    PassedType type;
    WideBits bits{};
    Shadow shadow;
    Contents contents;
  };

  /// Where a call's result goes, if not to the statement's variable.
  struct Receiver {
    Pointer destination;                     // of an aggregate
    LibraryId comparesFor = kNo<LibraryId>;  // the function that waits for it
  };

  /// What the judge has for each of the interpreter's frames.
  struct Activation {
    size_t firstObject;  // in stackObjects_
    Receiver receiver;
  };

  /// What a call has passed for a `...`.
  struct Variadics {
    uint64_t start;  // of its object
    uint64_t bytesUsed;
    std::vector<Passed> arguments;
  };

  // judge.cpp: statements, and the shadows of values
  void judge(const program::Statement& statement);
  void follow(const program::Statement& statement, Operands operands);
  void followArithmetic(const program::Statement& statement, Operands operands);
  Shadow shadowOfResult(const program::Statement& statement, Operands operands);
  void followAccess(const program::Statement& statement, Operands operands);
  void followJump(const program::Target& target);
  bool isDecided(const program::Operand& condition);
  bool isCaseDecided(const program::Statement& statement, Operands operands);
  void carryShadows(Operands arguments);
  void landShadows(std::span<const program::Assignee> parameters);
  void settleFields();
  const Shadow* findShadow(const program::Operand& operand) const {
    return operand.isVariable() ? shadows_.find(operand.variable) : nullptr;
  }
  Shadow shadowOf(const program::Operand& operand) const;
  void assign(VariableId variable, const WideBits& bits, const Shadow* shadow = nullptr);
  // These end the run if they give false or nothing, and so do the others that can.
  bool isSet(const program::Operand& operand, Use use);
  std::optional<Pointer> pointerIn(const program::Operand& operand, Use use);
  void accuse(Violation violation, VariableId variable = kNo<VariableId>);
  ObjectFacts::Event now() const;

  // strictness.cpp
  static bool hasStrictFunction(const program::Program& program);
  /// Whether the statement is still to be run.
  bool admitsStrictly(const program::Statement& statement, Operands operands);
  bool areSetStrictly(const program::Statement& statement, Operands operands);
  bool isUnassigned(const program::Operand& operand) const;
  bool hasFreedAll();

  // slots.cpp
  void makeSlot(VariableId variable, Operands operands);
  /// With its unset bits and its facts.
  static uint64_t stackBytesFor(uint64_t size) { return 2 * size + 128; }
  RawObject& addSlot(VariableId variable, uint64_t size, ObjectFacts::Event made);
  RawObject& addToStack(const ObjectFacts& facts, uint64_t alignment);
  RawObject* liveSlot(VariableId variable, Use use);
  void accessSlot(const program::Statement& statement, Operands operands);
  void releaseSlot(VariableId variable);
  void endStackObjects(ObjectFacts::Life how, ObjectFacts::Event when);
  void endStackObject(ObjectNumber number, ObjectFacts::Life how, ObjectFacts::Event when);
  const RawObject* slotAt(size_t depth, VariableId variable) const;

  // accesses.cpp
  void offset(VariableId result, Operands operands);
  Place reach(Pointer pointer, uint64_t size, Use use, VariableId through = kNo<VariableId>);
  Place reach(const program::Operand& pointer, uint64_t size, Use use);
  void load(Place from, VariableId result);
  void store(Place to, const program::Operand& value);
  void copyBytes(Operands operands);
  void fillBytes(Operands operands);
  void transfer(Place to, const Contents& source, size_t from, size_t size);

  // calls.cpp
  void callPlainly(const program::Statement& statement, Operands operands);
  void callAnything(const program::Statement& statement, Operands operands);
  std::optional<ObjectFacts> calleeAt(Pointer pointer, const Prototype& called, VariableId through);
  bool travelAlike(const PassedType& a, const PassedType& b) const;
  bool isCompatible(const Prototype& called, const Prototype& expected) const;
  const Prototype& prototypeOf(const ObjectFacts& function);
  std::optional<Passed> pass(const program::Operand& operand, const PassedType& type);
  bool enter(FunctionId callee, const Receiver& receiver);
  void enterWith(FunctionId callee, const Receiver& receiver, std::vector<Passed> arguments, ObjectFacts::Event call);
  void leaveActivation(ObjectFacts::Life how, ObjectFacts::Event when);
  void judgeReturn(Operands operands);
  void giveBack(Passed result, VariableId from);
  bool mayEndRunWith(const Passed& result, VariableId from);
  void receive(const Passed& result, Pointer destination);
  void unwind();

  // variadics.cpp
  void keepVariadics(std::vector<Passed> arguments, ObjectFacts::Event call);
  void judgeVaStart(const program::Operand& list);
  void judgeVaArg(const program::Statement& statement, Operands operands);
  uint64_t sizeOfVaList() const;
  /// Null if the list is not set.
  uint64_t cursorIn(Place list) const;
  /// The arguments from a va_list's cursor on.
  std::optional<std::span<const Passed>> argumentsFrom(uint64_t cursor);

  // library_calls.cpp. Each gives a result if the innermost frame, whose call was a `tail`, is to return it.
  std::optional<Passed> callLibrary(LibraryId function, std::span<const Passed> arguments);
  std::optional<Passed> resumeLibrary(LibraryId function, int32_t order);
  std::optional<Passed> obey(LibraryId function, libc::Reply reply);
  libc::Reply compareInLibrary(LibraryId function, LibraryId comparison, const libc::Reply& request);

  bool isJudging_;
  Abi abi_;
  Type firstResultType_ = Type::None;  // of the call from outside
  StatementIndex statements_;
  std::vector<uint64_t> visits_;  // how often each statement has been run
  uint64_t instructions_ = 0;
  CheckedMemory memory_;
  libc::Library library_;
  LibraryId inLibrary_ = kNo<LibraryId>;  // the function that is running
  std::optional<Violation> violation_;

  VariableShadows shadows_;
  std::vector<std::pair<size_t, Shadow>> carried_;  // of the arguments that are gathered, by their places
  /// The managed objects to which something unset was written, by address. During a collection they are in `moving_`.
  std::map<uint64_t, UnsetBytes> fields_;
  std::vector<std::pair<uint64_t, UnsetBytes>> moving_;

  std::vector<Activation> activations_;
  std::vector<ObjectNumber> stackObjects_;  // the live ones, in the order of their making
  uint64_t stackBytes_ = 0;
  std::vector<Variadics> variadics_;
  std::map<uint64_t, Prototype> prototypes_;  // of functions, by address
};

}  // namespace spillway::interp
