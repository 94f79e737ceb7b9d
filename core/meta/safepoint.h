#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/id.h"
#include "core/meta/ids.h"
#include "core/meta/registers.h"
#include "core/meta/type.h"

namespace spillway {

/// Where a frame state finds one value.
struct RecordedValue {
  enum class Is : uint8_t {
    Register,
    Slot,        // at `index` bytes from rsp
    Constant,    // from word `index` of the table's constants
    StackArray,  // its room, or its SlotRecord, is at `index` bytes from rsp. Its elements are of `type`
    Virtual,     // the safepoint's virtual object number `index`
  };

  Is is = Is::Constant;
  Reg reg = Reg::None;
  Type type = Type::None;
  uint32_t index = 0;
  /// What it is the value of: a local's VariableId, the offset from rsp of a lock's slot, or a field's offset.
  uint32_t subject = 0;

  VariableId variable() const { return VariableId{subject}; }
};

/// One frame of the interpreter, as compiled code records it. Its values are one list in three parts. A local that is
/// not among them is dead.
struct FrameRecord {
  FunctionId function{};
  uint32_t bci = 0;           // the number of the statement that is under way
  bool rethrows = false;      // the stack holds just an exception, to be thrown instead of resuming
  Type catches = Type::None;  // what the statement catches, if it is a call
  Slice values;
  uint32_t localCount = 0;
  uint32_t stackSize = 0;

  Slice locals() const { return {values.first, localCount}; }
  Slice stack() const { return {locals().end(), stackSize}; }
  Slice locks() const { return {stack().end(), values.end() - stack().end()}; }  // the innermost last
};

/// An allocation that was optimised away. A field that it does not list is zero.
struct VirtualObject {
  Type type = Type::None;
  uint32_t length = 0;
  Slice fields;
};

/// The registers and slots that hold live references.
struct ReferenceMap {
  RegisterSet registers;
  Slice slots;
};

enum class SafepointKind : uint8_t { Call, Allocation, Collect, Guard, Deopt, Throw };

/// A call in compiled code at which the runtime may look at its frame.
struct Safepoint {
  uint32_t returnOffset = 0;  // of the instruction after the call, from the function's start
  SafepointKind kind = SafepointKind::Call;
  /// Where the interpreter can never go on, the frames may have only the locks that a throw must release.
  bool hasLocals = false;
  ReferenceMap references;
  Slice frames;  // one for each inlined function, the innermost first
  Slice objects;
};

/// A function's safepoints, in the order of its code, and the pools that their slices are of.
struct SafepointTable {
  std::vector<Safepoint> safepoints;
  std::vector<uint32_t> referenceSlots;  // offsets from rsp
  std::vector<FrameRecord> frames;
  std::vector<VirtualObject> objects;
  std::vector<RecordedValue> values;
  std::vector<uint64_t> constants;

  std::span<const uint32_t> referenceSlotsOf(const Safepoint& at) const {
    return at.references.slots.of(referenceSlots);
  }
  std::span<const FrameRecord> framesOf(const Safepoint& at) const { return at.frames.of(frames); }
  std::span<const VirtualObject> objectsOf(const Safepoint& at) const { return at.objects.of(objects); }
};

}  // namespace spillway
