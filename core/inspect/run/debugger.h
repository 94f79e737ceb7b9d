#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/engines/run.h"
#include "core/inspect/code/report.h"
#include "core/inspect/run/call_chain.h"
#include "core/inspect/run/interpreted_frame.h"
#include "core/inspect/run/places.h"
#include "core/inspect/run/values.h"
#include "core/stepper/timeline.h"

namespace spillway::lir {
struct VRegInfo;
}  // namespace spillway::lir

/// A run of the stepper in the source's terms. The stepper knows nothing of the compiler, so this joins the two.
namespace spillway::inspect {

class Whereabouts;
struct Holding;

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

/// An interpreted frame has values, and of slots at most the return address that its compiled frame has left.
struct FrameState {
  Place place;                      // in an outer frame, its `call`
  std::vector<SlotState> slots;     // parallel to FrameReport::slots
  std::vector<SlotState> incoming;  // parallel to FrameReport::incoming; the caller's frame has them too
  std::vector<InterpretedValue> values;
};

struct RegisterState {
  Reg reg = Reg::None;
  uint64_t bits = 0;           // of a vector register, the lowest 64
  std::optional<Owner> owner;  // a variable of the present call, or one that a caller keeps there
  Type type = Type::None;      // of the value that it holds, even if that is no variable
  WideBits whole{};
};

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

  /// A run stops before these instructions, and before the interpreter runs a statement on one of these lines.
  void setBreakpoints(std::vector<uint64_t> addresses, std::set<uint32_t> lines);
  /// Unlike the timeline's, this knows that one deoptimised call may have become several frames.
  void stepOut(stepper::Direction direction);
  /// Forwards to just after a counter goes up, or back to just before it last did.
  void seekCount(Counter counter, stepper::Direction direction);

  /// The instruction or statement that runs next, or that has trapped; none once the frames are gone.
  std::optional<Place> here() const;

  /// There may be hundreds of thousands, so each is worked out only when it is asked for. Depth 0 is the outermost.
  size_t frameCount() const { return chain().size(); }
  Place placeOf(size_t depth) const;
  FrameState frameAt(size_t depth) const;
  const FrameReport& layoutOf(FunctionId function) const;
  /// The address of the return address of the call that a frame belongs to.
  uint64_t returnSlotOf(size_t depth) const { return now().calls()[chain()[depth].call].rsp; }

  ValueReader reader() const { return {compilation_->program(), now()}; }
  std::string textOf(const InterpretedValue& value, bool hexadecimal = false) const;

  /// All that the program's level has, in the order of Reg.
  std::vector<RegisterState> registers() const;

  Cell cellOf(const SlotState& slot, uint32_t index = 0) const;
  /// The cells together, as far as one value can reach.
  WideBits bitsOf(const SlotState& slot) const;

  /// "fib, line 21" for a return address in the code, "outside" for where the outermost call returns to, "the
  /// interpreter", or else nothing.
  std::string describeCodeAddress(uint64_t address) const;

 private:
  struct FunctionFacts;

  const stepper::Machine& now() const { return timeline_.now(); }
  const FunctionFacts& factsOf(FunctionId function) const;
  const std::vector<Activation>& chain() const;
  FrameState interpretedFrameAt(size_t depth) const;
  std::vector<Holding> holdingsAt(size_t depth) const;
  std::optional<Owner> ownerOf(VariableId id, size_t depth) const;
  std::optional<Owner> addressOwnerOf(VariableId id, size_t depth) const;
  std::optional<Owner> ownerOf(const lir::VRegInfo& value, size_t depth) const;
  void findOwner(RegisterState& state, std::span<const Holding> holdings, size_t depth) const;
  std::optional<Owner> ownerAmongCallers(Reg reg, size_t depth) const;
  bool isStillCallers(Reg reg) const;
  SlotState stateOf(const SlotReport& slot, size_t depth) const;
  void findOwner(SlotState& state, std::span<const Holding> holdings, size_t depth) const;

  std::shared_ptr<const Compilation> compilation_;
  Call call_;
  stepper::Timeline timeline_;
  mutable std::map<FunctionId, std::unique_ptr<FunctionFacts>> facts_;
  mutable std::vector<Activation> chain_;
  mutable std::optional<uint64_t> stepOfChain_;
};

}  // namespace spillway::inspect
