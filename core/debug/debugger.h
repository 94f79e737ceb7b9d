#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/driver/report.h"
#include "core/driver/run.h"
#include "core/stepper/timeline.h"

/// A run of the stepper in the source's terms. The stepper knows nothing of the compiler, so this joins the two.
namespace spillway::debug {

class Whereabouts;
struct Holding;

/// An instruction of the program.
struct Place {
  FunctionId function{};
  uint32_t instruction = 0;  // in FunctionReport::instructions
  uint32_t line = 0;
};

/// Whose some bits are.
struct Owner {
  FunctionId function{};
  size_t depth = 0;  // of the call: 0 is the outermost
  VariableId variable{};
  std::string name;
  Type type = Type::None;  // of an array, its elements' type
};

/// Some bytes of the stack, up to eight.
struct Cell {
  uint64_t bits = 0;
  uint8_t size = 0;
  uint8_t written = 0;  // a bit for each byte that has ever been written, the lowest address in bit 0

  bool isWritten() const { return written == (1U << size) - 1; }
};

struct SlotState {
  const SlotReport* slot = nullptr;  // good for as long as the debugger is
  uint64_t address = 0;
  bool isAllocated = false;    // it is at or above rsp: the prologue has made it, and the epilogue has not dropped it
  std::optional<Owner> owner;  // the variable that is in it now; in a saved register, that of a caller
  Type type = Type::I64;       // what its cells are best read as. An array, a vector or a large slot has several
  uint32_t cellCount = 1;
};

struct FrameState {
  Place place;                   // in an outer frame, its `call`
  std::vector<SlotState> slots;  // parallel to FrameReport::slots
  std::vector<SlotState>
      incoming;  // parallel to FrameReport::incoming; the caller's frame has them too, if there is one
};

struct RegisterState {
  Reg reg = Reg::None;
  uint64_t bits = 0;           // of a vector register, the lowest 64
  std::optional<Owner> owner;  // a variable of the present call, or one that a caller keeps there
  WideBits whole{};
};

/// Bits as a literal of their type, or in hexadecimal at its width.
std::string valueText(uint64_t bits, Type type, bool hexadecimal);

/// Each lane of a vector or each bit of a mask, number 0 first. Any other value is one lane.
std::vector<std::string> laneTexts(const WideBits& bits, Type type, bool hexadecimal);

/// The first instruction of a line, or of the next line of its function that has any.
std::optional<Place> firstPlaceFrom(const Compilation& compilation, uint32_t line);

uint64_t addressOf(const Compilation& compilation, FunctionId function, uint32_t instruction);

/// One call, on a timeline. Move the timeline, and ask here what its present means.
class Debugger {
 public:
  /// The compilation must have kept its stages.
  Debugger(std::shared_ptr<const Compilation> compilation, Call call);
  ~Debugger();

  stepper::Timeline& timeline() { return timeline_; }
  const stepper::Timeline& timeline() const { return timeline_; }
  const Compilation& compilation() const { return *compilation_; }
  const Call& call() const { return call_; }

  /// The instruction that runs next, or that has trapped; none once the call has returned.
  std::optional<Place> here() const { return placeAt(now().registers().rip); }
  std::optional<Place> placeAt(uint64_t address) const;

  /// There may be hundreds of thousands, so each is worked out only when it is asked for. Depth 0 is the outermost.
  size_t frameCount() const;
  Place placeOf(size_t depth) const;
  FrameState frameAt(size_t depth) const;
  const FrameReport& layoutOf(FunctionId function) const;

  /// All that the program's level has, in the order of Reg.
  std::vector<RegisterState> registers() const;

  Cell cellOf(const SlotState& slot, uint32_t index = 0) const;
  /// The cells together, as far as one value can reach.
  WideBits bitsOf(const SlotState& slot) const;

  /// "fib, line 21" for a return address in the code, "outside" for where the outermost call returns to, or else
  /// nothing.
  std::string describeCodeAddress(uint64_t address) const;

 private:
  struct FunctionFacts;

  const stepper::Machine& now() const { return timeline_.now(); }
  const FunctionFacts& factsOf(FunctionId function) const;
  std::vector<Holding> holdingsAt(size_t depth) const;
  std::optional<Owner> ownerOf(VariableId variable, size_t depth) const;
  std::optional<Owner> ownerIn(std::span<const Holding> holdings, Reg reg, size_t depth) const;
  std::optional<Owner> ownerAmongCallers(Reg reg, size_t depth) const;
  bool isStillCallers(Reg reg) const;
  SlotState stateOf(const SlotReport& slot, size_t depth) const;
  void findOwner(SlotState& state, std::span<const Holding> holdings, size_t depth) const;

  std::shared_ptr<const Compilation> compilation_;
  Call call_;
  stepper::Timeline timeline_;
  mutable std::map<FunctionId, std::unique_ptr<FunctionFacts>> facts_;
};

}  // namespace spillway::debug
