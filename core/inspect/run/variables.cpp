#include "core/inspect/run/variables.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/inspect/run/interpreted_frame.h"
#include "core/meta/object_layout.h"
#include "core/meta/slot_record.h"
#include "core/program/assignments.h"

namespace spillway::inspect {
namespace {

/// Follows the table's locations into the machine, for one compiled call.
class LocationReader {
 public:
  LocationReader(const RunState& state, size_t call)
      : state_(state),
        call_(call),
        table_(*state.activations()[call].table),
        moment_(state.activations()[call].moment) {}

  void fill(VariableState& variable, FrameId frame) const {
    const object::Whereabouts found = table_.whereIs(table_.frames[frame].localFor(variable.variable), moment_);
    variable.presence = found.presence;
    if (!variable.isHeld()) return;
    std::optional<Value> value = valueAt(found.locations.front(), *variable.declared);
    if (!value) {
      variable.presence = Presence::Gone;
      return;
    }
    variable.value = std::move(*value);
    for (const object::Location& location : found.locations) {
      if (const auto storage = storageOf(location, *variable.declared)) variable.locations.push_back(*storage);
    }
  }

 private:
  uint64_t addressOf(object::SlotId slot) const { return state_.addressOf(table_.slots[slot].offset, call_); }

  std::optional<Storage> storageOf(const object::Location& location, const program::Variable& declared) const {
    const Type type = declared.type;
    switch (location.is) {
      case object::Location::Is::Register:
        return state_.storageOf(location.reg, sizeOf(type), call_);
      case object::Location::Is::Slot:
        return inMemory(addressOf(location.slot), sizeOf(type));
      case object::Location::Is::StackArray:
        return storageOfArray(location.slot, declared);
      case object::Location::Is::Constant:
        return Storage{Storage::Is::Constant};
      case object::Location::Is::Address:
        return Storage{Storage::Is::Address};
      case object::Location::Is::Virtual:
        return Storage{Storage::Is::Virtual};
      case object::Location::Is::Memory:
        break;
    }
    const std::optional<uint64_t> address = addressIn(location);
    return address ? std::optional(inMemory(*address, sizeOf(type))) : std::nullopt;
  }

  std::optional<uint64_t> addressIn(const object::Location& location) const {
    const std::optional<uint64_t> base = baseOf(location);
    const std::optional<uint64_t> index =
        location.index == object::ValueId::Unknown ? 0 : partOfAddress(location.index, location.indexType);
    if (!base || !index) return std::nullopt;
    return *base + *index * location.scale + location.displacement;
  }

  std::optional<uint64_t> baseOf(const object::Location& location) const {
    if (location.slot != kNo<object::SlotId>) return addressOf(location.slot);
    if (location.base != object::ValueId::Unknown) return partOfAddress(location.base, Type::I64);
    return state_.compilation().addressOf(location.symbol);
  }

  // The program can overwrite a record, and releasing an earlier slot ends this one too. So it is believed only where
  // it names a part of the call's own stack.
  std::optional<Storage> storageOfArray(object::SlotId slot, const program::Variable& declared) const {
    const uint32_t size = sizeOf(declared.type);
    if (table_.slots[slot].role != SlotRole::ArrayRecord)
      return inMemory(roundUp<uint64_t>(addressOf(slot), declared.alignment()), declared.length * size);
    const stepper::Memory& memory = state_.machine().memory();
    const uint64_t address = memory.word(addressOf(slot) + SlotRecord::kAddressOffset);
    const uint64_t length = memory.word(addressOf(slot) + SlotRecord::kLengthOffset);
    const bool isAboveRsp = address >= state_.rspOf(call_);
    if (!isAboveRsp || length > INT32_MAX || !memory.image().stack().contains({address, length * size}))
      return std::nullopt;
    return inMemory(address, static_cast<uint32_t>(length * size));
  }

  Storage inMemory(uint64_t address, uint32_t size) const {
    const guest::Image& image = *state_.compilation().image();
    if (image.heap().contains(address)) return {.is = Storage::Is::Heap, .address = address, .size = size};
    const bool isData = image.constantPages().contains(address) || image.dataPages().contains(address) ||
                        image.arena().contains(address);
    return {.is = isData ? Storage::Is::Data : Storage::Is::Stack, .address = address, .size = size};
  }

  /// Code computes an address from what it has at hand, never from more memory.
  std::optional<uint64_t> partOfAddress(object::ValueId value, Type type) const {
    for (const object::Location& location : table_.locationsOf(value, moment_)) {
      if (location.is == object::Location::Is::Memory) continue;
      if (const std::optional<WideBits> bits = bitsAt(location, type)) return (*bits)[0];
    }
    return std::nullopt;
  }

  std::optional<WideBits> bitsAt(const object::Location& location, Type type) const {
    if (location.is == object::Location::Is::Constant) return cutTo(type, location.bits);
    if (location.is == object::Location::Is::Address) {
      const std::optional<uint64_t> address = addressIn(location);
      return address ? std::optional(WideBits{*address}) : std::nullopt;
    }
    const std::optional<Storage> storage = storageOf(location, {.type = type});
    return storage ? state_.read(*storage, type) : std::nullopt;
  }

  std::optional<Value> valueAt(const object::Location& location, const program::Variable& declared) const {
    if (location.is == object::Location::Is::Virtual) return virtualValueOf(table_.virtuals[location.object]);
    if (location.is == object::Location::Is::StackArray) {
      const std::optional<Storage> storage = storageOfArray(location.slot, declared);
      if (!storage) return std::nullopt;
      Value array = Value::ofArray(declared, storage->size / sizeOf(declared.type));
      if (!state_.machine().memory().read(storage->address, array.elements)) return std::nullopt;
      return array;
    }
    const std::optional<WideBits> bits = bitsAt(location, declared.type);
    return bits ? std::optional(Value{declared.type, *bits}) : std::nullopt;
  }

  Value virtualValueOf(const VirtualFields& object) const {
    Value value = {.type = object.type, .is = Value::Is::Virtual, .length = object.length};
    if (isArray(object.type)) {
      for (uint32_t i = 0; i < std::min(object.length, Value::kMostElements); ++i)
        value.fields.push_back({static_cast<uint32_t>(offsetOfElement(object.type, i)), elementOf(object.type)});
    } else {
      for (const program::Field& field : state_.program().classOf(object.type).fields)
        value.fields.push_back({field.offset, field.type});
    }
    for (VirtualField& field : value.fields) {
      for (const auto& [offset, local] : object.fields) {
        if (offset == field.offset) fill(field, local);
      }
    }
    return value;
  }

  void fill(VirtualField& field, LocalId local) const {
    const std::vector<object::Location> locations = table_.whereIs(local, moment_).locations;
    if (!locations.empty() && locations.front().is == object::Location::Is::Virtual) {
      field.is = VirtualField::Is::Virtual;
    } else if (const auto bits = locations.empty() ? std::nullopt : bitsAt(locations.front(), field.type)) {
      field.bits = (*bits)[0];
    } else {
      field.is = VirtualField::Is::Gone;
    }
  }

  const RunState& state_;
  size_t call_;
  const object::Locations& table_;
  object::Moment moment_;
};

Presence presenceIfDead(program::Assigned assigned) {
  if (assigned == program::Assigned::Always) return Presence::Gone;
  return assigned == program::Assigned::Never ? Presence::Unassigned : Presence::PerhapsUnassigned;
}

// A deoptimisation hands over only what is live, so the interpreter vouches for nothing else.
void fillFromInterpreter(std::span<VariableState> variables, const RunState& state, size_t depth) {
  const IdMap<VariableId, program::Assigned> assigned =
      program::assignedBefore(state.functionOf(depth), state.frames()[depth].statement);
  for (VariableState& each : variables) each.presence = presenceIfDead(assigned[each.variable]);
  for (InterpretedValue& held : interpretersValuesIn(state, depth)) {
    const auto variable = std::partition_point(
        variables.begin(), variables.end(), [&](const VariableState& each) { return each.variable < held.variable; });
    if (variable == variables.end() || variable->variable != held.variable) continue;
    variable->presence = Presence::Held;
    variable->value = std::move(held.value);
    const uint32_t size = variable->value.length * sizeOf(variable->value.type);
    variable->locations = {held.address == 0
                               ? Storage{Storage::Is::Interpreter}
                               : Storage{.is = Storage::Is::Stack, .address = held.address, .size = size}};
  }
}

}  // namespace

std::vector<VariableState> variablesIn(const RunState& state, size_t depth) {
  const Frame& frame = state.frames()[depth];
  const program::Function& function = state.functionOf(depth);
  // Nothing says where assembly keeps its parameters once it runs.
  if (function.isAssembly()) return {};
  const std::vector<VariableId> visible = function.variablesVisibleIn(frame.scope);
  std::vector<VariableState> variables;
  variables.reserve(visible.size());
  for (const VariableId id : visible) variables.push_back({id, &function.variables[id]});
  if (frame.isInterpreted()) {
    fillFromInterpreter(variables, state, depth);
    return variables;
  }
  const LocationReader reader(state, frame.call);
  for (VariableState& variable : variables) reader.fill(variable, FrameId{frame.number});
  return variables;
}

}  // namespace spillway::inspect
