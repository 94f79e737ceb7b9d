// A frame is deoptimised only while it is the innermost, so none needs Graal's rescue slot for a return address.

#include "core/vm/deoptimiser.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/meta/slot_record.h"
#include "core/runtime/objects.h"

namespace spillway::vm {

using Is = RecordedValue::Is;

bool Deoptimiser::catches(Type type) const {
  const std::span<const FrameRecord> records = table_.framesOf(*frame_.safepoint);
  return std::any_of(records.begin(), records.end(), [&](const FrameRecord& record) { return record.catches == type; });
}

void Deoptimiser::releaseLocks() {
  for (const FrameRecord& record : table_.framesOf(*frame_.safepoint)) {
    for (const RecordedValue& owner : valuesOf(record.locks())) {
      if (owner.is != Is::Virtual) exitMonitor(read(owner), memory_);
    }
  }
}

// Room is made for all of them first, while the reference map still describes the frame. And all exist before any is
// filled in, since they may point at each other.
bool Deoptimiser::materialise(Heap& heap, const RootWalk& roots) {
  const std::span<const VirtualObject> objects = table_.objectsOf(*frame_.safepoint);
  if (objects.empty()) return true;
  uint64_t bytes = 0;
  for (const VirtualObject& object : objects) bytes += sizeOfObject(object.type, object.length, metadata_);
  if (!heap.makeRoom(bytes, memory_, roots)) return false;

  for (const VirtualObject& object : objects) objects_.push_back(heap.place(object.type, object.length, memory_));
  for (size_t i = 0; i < objects.size(); ++i) {
    for (const RecordedValue& field : valuesOf(objects[i].fields))
      memory_.setBits(objects_[i] + field.subject, sizeOf(field.type), read(field));
  }
  return true;
}

bool Deoptimiser::buildFrames(interp::Interpreter& interpreter) {
  const std::span<const FrameRecord> records = table_.framesOf(*frame_.safepoint);
  for (auto record = records.rbegin(); record != records.rend(); ++record) {
    if (!buildFrame(*record, record == records.rbegin(), interpreter)) return false;
  }
  if (frame_.safepoint->kind != SafepointKind::Call) resume(records.front(), interpreter);
  return true;
}

bool Deoptimiser::buildFrame(const FrameRecord& record, bool isOutermost, interp::Interpreter& interpreter) {
  if (!interpreter.pushFrame(record.function, record.bci, isOutermost)) return false;
  if (lacksLocals(record)) interpreter.goWithoutLocals();
  interpreter.keepCompiledFrame(*frame_.code, frame_.rsp, registers_[Reg::Rsp] + kWordSize);
  for (const RecordedValue& local : valuesOf(record.locals())) {
    if (local.is != Is::StackArray) {
      interpreter.setLocal(local.variable(), readWhole(local));
    } else if (!handOverSlot(local, interpreter.declarationOf(local.variable()), interpreter)) {
      return false;
    }
  }
  for (const RecordedValue& owner : valuesOf(record.locks())) {
    // Compiled code never locked an object that it did not have.
    if (owner.is == Is::Virtual) enterMonitor(read(owner), memory_);
    interpreter.addLock(read(owner));
  }
  return true;
}

// Pointers may lead to a slot, and cannot be found, so it then stays where it is.
bool Deoptimiser::handOverSlot(const RecordedValue& local, const program::Variable& slot,
                               interp::Interpreter& interpreter) const {
  const uint64_t place = frame_.rsp + local.index;
  if (slot.slot.hasRunTimeLength) {
    interpreter.setGuestSlot(local.variable(), {memory_.word(place + SlotRecord::kAddressOffset),
                                                memory_.word(place + SlotRecord::kLengthOffset),
                                                memory_.word(place + SlotRecord::kEarlierRspOffset)});
    return true;
  }
  const uint64_t address = roundUp<uint64_t>(place, slot.alignment());
  if (slot.isAddressTaken) {
    interpreter.setGuestSlot(local.variable(), {address, slot.length});
    return true;
  }
  const std::optional<std::span<uint8_t>> elements = interpreter.addArray(local.variable());
  if (elements) memory_.read(address, *elements);
  return elements.has_value();
}

// A frame that may go on has all that are live, even if those are none. After a throw, that takes a handler in the
// frame or in one that it has called.
bool Deoptimiser::lacksLocals(const FrameRecord& record) const {
  const SafepointKind kind = frame_.safepoint->kind;
  if (kind == SafepointKind::Guard || kind == SafepointKind::Deopt || record.locals().count > 0) return false;
  const FrameRecord* innermost = table_.framesOf(*frame_.safepoint).data();
  return std::all_of(innermost, &record + 1, [](const FrameRecord& each) { return each.catches == Type::None; });
}

void Deoptimiser::resume(const FrameRecord& innermost, interp::Interpreter& interpreter) const {
  std::vector<uint64_t> stack;
  for (const RecordedValue& operand : valuesOf(innermost.stack())) {
    const WideBits bits = readWhole(operand);
    stack.insert(stack.end(), bits.begin(), bits.begin() + wordCountOf(operand.type));
  }
  if (innermost.rethrows) return interpreter.raise(stack[0]);
  interpreter.repeatStatement(stack);
}

// Above a narrow value, a register holds junk.
WideBits Deoptimiser::readWhole(const RecordedValue& value) const {
  switch (value.is) {
    case Is::Register:
      return cutTo(value.type, registers_.whole(value.reg));
    case Is::Slot: {
      WideBits bits{};
      memory_.read(frame_.rsp + value.index, bytesOf(bits, value.type));
      return bits;
    }
    case Is::Constant:
      return {table_.constants[value.index]};
    case Is::Virtual:
      return {objects_[value.index]};
    case Is::StackArray:
      break;
  }
  internalFault("a stack array is not a value");
}

}  // namespace spillway::vm
