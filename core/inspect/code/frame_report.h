#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/compile/compilation.h"
#include "core/frame/slot_role.h"
#include "core/inspect/code/holders.h"
#include "core/inspect/code/location.h"
#include "core/inspect/code/outgoing.h"
#include "core/inspect/code/slot_owners.h"
#include "core/inspect/code/spills.h"

namespace spillway::inspect {

/// Why some bytes of the stack are there. It says more than their role.
enum class SlotReason : uint8_t {
  ReturnAddress,
  SavedRegister,
  FramePointer,
  FramePointerToRealign,
  FramePointerToGrow,
  Local,
  StackArray,
  AlignedArray,
  ArrayRecord,
  Lock,
  Spills,   // each owner has its own reason
  Parking,  // for a moment, while values change places
  Argument,
  ArgumentsAddress,
  ArgumentsBytes,
  ResultsAddress,
  SaveArea,
  CallersHome,
  CallersHomeWithExtras,
  CallersHomeWithResult,
  CalleesHome,
  OutgoingArgument,
  OutgoingCopy,
  OutgoingResult,
  OutgoingStructsCopy,
  OutgoingStructResult,
  AlignsStruct,
  AlignsVector,
  AlignsStack,
  AlignsSlot,
  AlignsArray,
  FillsArray,
};

struct SlotReport {
  int64_t offset = 0;  // from rsp, once the prologue has made the frame and before it realigns rsp
  uint32_t size = 0;
  SlotRole role = SlotRole::Padding;
  SlotReason reason = SlotReason::AlignsStack;
  std::optional<Kind> kind;  // of an array, its elements' kind; padding has none
  FrameAddress address;      // as the code writes it
  Passed passed = Passed::Value;
  Reg saved = Reg::None;
  uint32_t alignment = 0;  // that the slot is there to bring about, if it is
  std::vector<SlotOwner> owners;
  std::vector<CalleesParameter> parameters;  // that are passed in it

  bool holds(int64_t byte) const { return offset <= byte && byte < offset + size; }
  /// Those of all its owners, each once, in the order of their ids. One that has moved on from its value is none.
  std::vector<VariableName> variables() const;
};

/// One term of the sum that gives the total frame size.
struct SizeTerm {
  SlotRole role;
  uint32_t bytes = 0;
};

struct FrameReport {
  bool allocated = false;
  uint32_t frameSize = 0;
  uint32_t totalFrameSize = 0;
  uint32_t outgoingSize = 0;
  bool accessesCallerFrame = false;
  bool growsStack = false;  // slots of run-time length then lie between the outgoing area and the rest
  uint32_t stackAlignment = kStackAlignment;  // if it is more, the prologue ends by rounding rsp down to it
  std::vector<SlotReport> slots;              // they tile the frame, from rsp up to the return address
  std::vector<SlotReport> incoming;           // the caller's slots above that, lowest first
  std::vector<SizeTerm> sum;                  // from the return address down
};

/// Accounts for every byte of a function's frame. For assembly it is empty.
FrameReport reportOnFrame(const Compilation& compilation, FunctionId function);
FrameReport reportOnFrame(const Compilation& compilation, FunctionId function, const ValueNamer& namer,
                          std::span<const SpillReport> spills);

/// The entry that holds an offset from rsp.
std::optional<uint32_t> findSlot(std::span<const SlotReport> slots, int64_t offset);

}  // namespace spillway::inspect
