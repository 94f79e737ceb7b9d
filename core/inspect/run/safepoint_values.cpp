#include "core/inspect/run/safepoint_values.h"

#include <algorithm>
#include <variant>

#include "core/inspect/run/interpreted_frame.h"
#include "core/inspect/run/runtime_events.h"

namespace spillway::inspect {
namespace {

std::optional<Value> valueInMachine(const PlaceReport& place, const RunState& state) {
  const Type type = place.type.type;
  std::optional<WideBits> bits;
  if (const auto* constant = std::get_if<AsConstant>(&place.location)) {
    bits = WideBits{constant->bits};
  } else if (const auto* held = std::get_if<InRegister>(&place.location)) {
    bits = state.read({.is = Storage::Is::Register, .reg = held->reg}, type);
  } else if (const auto* slot = std::get_if<InFrame>(&place.location)) {
    const uint64_t address = state.addressOf(slot->offset, state.activations().size() - 1);
    bits = state.read({.is = Storage::Is::Stack, .address = address}, type);
  }
  return bits ? std::optional(Value{type, *bits}) : std::nullopt;
}

SafepointValues valuesInMachine(const SafepointReport& safepoint, const RunState& state) {
  SafepointValues values = {SafepointValues::Source::Machine};
  for (const FrameStateReport& frame : safepoint.frames) {
    SafepointValues::OfFrame& own = values.frames.emplace_back();
    for (const LocalReport& local : frame.locals) own.locals.push_back(valueInMachine(local, state));
    for (const PlaceReport& operand : frame.stack) own.stack.push_back(valueInMachine(operand, state));
    for (const LockReport& lock : frame.locks) own.locks.push_back(valueInMachine(lock.owner, state));
  }
  for (const VirtualObjectReport& object : safepoint.objects) {
    SafepointValues::List& fields = values.objects.emplace_back().fields;
    for (const FieldReport& field : object.fields) fields.push_back(valueInMachine(field, state));
  }
  return values;
}

/// Reads back what a deoptimisation has just built, which is no copy of what the records say but their outcome.
class RebuiltFrames {
 public:
  RebuiltFrames(const SafepointReport& safepoint, const RunState& state) : safepoint_(safepoint), state_(state) {}

  SafepointValues read() {
    values_.objects.resize(safepoint_.objects.size());
    size_t depth = state_.frames().size();
    for (const FrameStateReport& frame : safepoint_.frames) readFrame(frame, interpretersValuesIn(state_, --depth));
    // Reading one object may find the address of another.
    while (!unread_.empty()) {
      const uint32_t number = unread_.back();
      unread_.pop_back();
      readObject(safepoint_.objects[number], values_.objects[number]);
    }
    for (size_t i = 0; i < values_.objects.size(); ++i)
      values_.objects[i].fields.resize(safepoint_.objects[i].fields.size());
    return std::move(values_);
  }

 private:
  void readFrame(const FrameStateReport& frame, const std::vector<InterpretedValue>& held) {
    SafepointValues::OfFrame& own = values_.frames.emplace_back();
    SafepointValues::List byVariable(state_.program().functions[frame.function].variables.size());
    for (const InterpretedValue& each : held) {
      if (each.part == FramePart::Local || each.part == FramePart::Array) {
        byVariable[indexOf(each.variable)] = each.value;
      } else {
        (each.part == FramePart::Lock ? own.locks : own.stack).emplace_back(each.value);
      }
    }
    for (const LocalReport& local : frame.locals) own.locals.push_back(byVariable[indexOf(local.variable)]);
    own.stack.resize(frame.stack.size());
    own.locks.resize(frame.locks.size());

    for (size_t i = 0; i < frame.locals.size(); ++i) noteObject(frame.locals[i], own.locals[i]);
    for (size_t i = 0; i < frame.stack.size(); ++i) noteObject(frame.stack[i], own.stack[i]);
    for (size_t i = 0; i < frame.locks.size(); ++i) noteObject(frame.locks[i].owner, own.locks[i]);
  }

  void readObject(const VirtualObjectReport& object, SafepointValues::OfObject& own) {
    for (const FieldReport& field : object.fields) {
      const uint64_t bits = state_.machine().memory().bits(*own.rebuiltAt + field.offset, sizeOf(field.type.type));
      noteObject(field, own.fields.emplace_back(Value{field.type.type, {bits}}));
    }
  }

  void noteObject(const PlaceReport& place, const std::optional<Value>& value) {
    const auto* object = std::get_if<AsVirtual>(&place.location);
    if (object == nullptr || !value || values_.objects[object->number].rebuiltAt) return;
    values_.objects[object->number].rebuiltAt = value->bits[0];
    unread_.push_back(object->number);
  }

  const SafepointReport& safepoint_;
  const RunState& state_;
  SafepointValues values_ = {SafepointValues::Source::Interpreter};
  std::vector<uint32_t> unread_;
};

}  // namespace

std::optional<SafepointValues> valuesAt(const SafepointReport& safepoint, FunctionId function,
                                        const Debugger& debugger) {
  const CodePlace place = {function, safepoint.instruction};
  if (debugger.state().nextInstruction() == place) return valuesInMachine(safepoint, debugger.state());
  const std::optional<SafepointRef> left = justDeoptimised(debugger);
  if (left && left->call == place) return RebuiltFrames(safepoint, debugger.state()).read();
  return std::nullopt;
}

}  // namespace spillway::inspect
