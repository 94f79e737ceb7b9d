#include "shell/fuzz/sighting.h"

#include <algorithm>
#include <cstring>
#include <map>

#include <fmt/format.h>

#include "core/ir/vector_literal.h"
#include "core/render/values.h"
#include "core/runtime/objects.h"

namespace spillway::fuzz {
namespace {

using inspect::Presence;
using inspect::Value;
using inspect::VariableState;
using inspect::VirtualField;

/// The engines put objects at different addresses. So two references are the same if their objects have the same
/// type and the same first contents, and if each is paired with no other.
class ShapeComparer {
 public:
  ShapeComparer(const inspect::RunState& state, const Witness& witness)
      : state_(state), truth_(witness.memory()), placements_(witness.placements()) {}

  bool areSame(uint64_t shown, uint64_t right, Type type) {
    if (isPointer(type)) return placements_.pair(shown, right);
    if (!isReference(type)) return isSameValue({shown}, {right}, type);
    if (shown == 0 || right == 0) return shown == right;
    return partners_.try_emplace(shown, right).first->second == right &&
           partnersOfRight_.try_emplace(right, shown).first->second == shown;
  }

  bool isSameObject(uint64_t shown, uint64_t right) {
    if (!areSame(shown, right, Type::Object)) return false;
    if (shown == 0) return true;
    const std::optional<inspect::ObjectHeader> header = inspect::headerAt(state_, shown);
    if (!header || !hasHeader(right, header->type, header->length)) return false;
    const auto isSameAt = [&](uint64_t offset, Type type) {
      const uint64_t bits = state_.machine().memory().bits(shown + offset, sizeOf(type));
      return areSame(bits, truth_.bits(right + offset, sizeOf(type)), type);
    };
    if (!isArray(header->type)) {
      const std::vector<program::Field>& fields = state_.program().classOf(header->type).fields;
      return std::all_of(fields.begin(), fields.end(),
                         [&](const auto& each) { return isSameAt(each.offset, each.type); });
    }
    for (uint32_t i = 0; i < std::min(header->length, kMostElementsCompared); ++i) {
      if (!isSameAt(offsetOfElement(header->type, i), elementOf(header->type))) return false;
    }
    return true;
  }

  bool isSameVirtualObject(const Value& shown, uint64_t right) {
    if (right == 0 || !hasHeader(right, shown.type, shown.length)) return false;
    return std::all_of(shown.fields.begin(), shown.fields.end(), [&](const VirtualField& field) {
      const uint64_t bits = truth_.bits(right + field.offset, sizeOf(field.type));
      if (field.is == VirtualField::Is::Known) return areSame(field.bits, bits, field.type);
      return field.is == VirtualField::Is::Gone || bits != 0;
    });
  }

 private:
  static constexpr uint32_t kMostElementsCompared = 4;

  bool hasHeader(uint64_t right, Type type, uint32_t length) const {
    return typeAt(right, truth_) == type && (!isArray(type) || lengthAt(right, truth_) == length);
  }

  const inspect::RunState& state_;
  const guest::Memory& truth_;
  Placements placements_;  // a copy, since the witness may yet be at the wrong round of a loop
  std::map<uint64_t, uint64_t> partners_;
  std::map<uint64_t, uint64_t> partnersOfRight_;
};

/// Only if a pointer may lead to it.
std::optional<uint64_t> addressOfSlot(const VariableState& slot) {
  if (!slot.declared->isAddressTaken || slot.locations.empty() || !slot.locations[0].isMemory()) return std::nullopt;
  return slot.locations[0].address;
}

std::string findOtherElement(const VariableState& slot, size_t depth, const Witness& witness, ShapeComparer& shapes) {
  const Value& shown = slot.value;
  const size_t size = sizeOf(shown.type);
  const std::span<const uint8_t> right = witness.elementsOf(depth, slot.variable);
  if (right.size() != shown.length * size) return right.empty() ? "it has been released" : "it has another length";
  const std::optional<uint64_t> address = addressOfSlot(slot);
  if (address && !shapes.areSame(*address, witness.frames()[depth].locals[slot.variable].bits[0], Type::Ptr))
    return "it is not where its pointers lead";
  for (size_t offset = 0; offset < shown.elements.size(); offset += size) {
    WideBits ours{};
    WideBits theirs{};
    std::memcpy(ours.data(), &shown.elements[offset], size);
    std::memcpy(theirs.data(), &right[offset], size);
    if (!isPointer(shown.type) && isSameValue(ours, theirs, shown.type)) continue;
    if (!witness.areComparable(depth, slot.variable, offset, size)) continue;
    if (!isPointer(shown.type) || !shapes.areSame(ours[0], theirs[0], shown.type))
      return fmt::format("it has another element {}", offset / size);
  }
  return "";
}

/// Each place that is named must have the value, and not just the one that it was read from.
const inspect::Storage* findStrayLocation(const VariableState& variable, const inspect::RunState& state) {
  if (variable.value.is != Value::Is::Bits) return nullptr;
  for (const inspect::Storage& location : variable.locations) {
    const std::optional<WideBits> bits = state.read(location, variable.value.type);
    if (bits && *bits != variable.value.bits) return &location;
  }
  return nullptr;
}

/// What is true of a variable instead, if it is shown wrongly.
std::string findObjection(const VariableState& shown, size_t depth, const Witness& witness, ShapeComparer& shapes) {
  const Witness::Local& right = witness.frames()[depth].locals[shown.variable];
  const bool isReleased = shown.declared->isStackArray && witness.elementsOf(depth, shown.variable).empty();
  if (shown.presence == Presence::Unassigned && right.isAssigned && !isReleased) return "it has been assigned";
  if (!shown.isHeld()) return "";
  if (!right.isAssigned) return "it has not been assigned";
  const Value& value = shown.value;
  // The interpreter finds that nothing catches a throw by leaving all its frames, and their arrays go with them.
  if (value.is == Value::Is::StackArray)
    return witness.hasLeftAllFrames() ? "" : findOtherElement(shown, depth, witness, shapes);
  if (isPointer(value.type))
    return right.unset[0] != 0 || shapes.areSame(value.bits[0], right.bits[0], value.type) ? "" : "it points elsewhere";
  if (!isReference(value.type))
    return right.admits(value.bits, value.type) ? "" : "it is " + valueText(right.bits, value.type);
  const bool isSame = value.is == Value::Is::Virtual ? shapes.isSameVirtualObject(value, right.bits[0])
                                                     : shapes.isSameObject(value.bits[0], right.bits[0]);
  return isSame ? "" : "it is another object, or one with other contents";
}

}  // namespace

Sighting::Sighting(const inspect::RunState& state) : state_(state) {
  // A `tail` whose callee needs more stack for its arguments leaves a frame on the machine, but none in the language.
  for (size_t depth = 0; depth < state.frames().size(); ++depth) {
    const inspect::Frame& frame = state.frames()[depth];
    const bool isCaller = depth + 1 < state.frames().size();
    if (isCaller && state.functionOf(depth).statements[frame.statement].op == Op::Tail) continue;
    places_.push_back(frame);
    frames_.push_back(inspect::variablesIn(state, depth));
  }
}

bool Sighting::isWhere(const Witness& witness) const {
  const auto isSamePlace = [](const inspect::Frame& shown, const Witness::Frame& right) {
    return shown.function == right.function && shown.statement == right.statement;
  };
  return std::equal(places_.begin(), places_.end(), witness.frames().begin(), witness.frames().end(), isSamePlace);
}

std::string Sighting::findDifference(const Witness& witness) const {
  ShapeComparer shapes(state_, witness);
  for (size_t depth = frames_.size(); depth-- > 0;) {
    const inspect::Frame& frame = places_[depth];
    const program::Function& function = state_.program().functions[frame.function];
    if (const Line line = state_.program().lineOf(function.statements[frame.statement].position); line != frame.line)
      return fmt::format("shows {} at line {}, but in the interpreter it is at {}", function.name, frame.line.number(),
                         line.number());
    for (const VariableState& variable : frames_[depth]) {
      const auto shows = [&] {
        return fmt::format("shows {} of {} as {}", variable.declared->name, function.name,
                           render::textOf(state_, variable));
      };
      if (const std::string objection = findObjection(variable, depth, witness, shapes); !objection.empty())
        return fmt::format("{}, but in the interpreter {}", shows(), objection);
      if (const inspect::Storage* stray = variable.isHeld() ? findStrayLocation(variable, state_) : nullptr)
        return fmt::format("{}, and in {}, which has something else", shows(), render::textOf(state_, *stray));
    }
  }
  return "";
}

void Sighting::noteAllocated(Witness& witness) const {
  for (size_t depth = 0; depth < frames_.size(); ++depth) {
    for (const VariableState& variable : frames_[depth]) {
      if (!variable.isHeld() || variable.value.is == Value::Is::Virtual) continue;
      witness.noteAllocated(depth, variable.variable);
      const Witness::Local& right = witness.frames()[depth].locals[variable.variable];
      const bool isPointerValue = variable.value.is == Value::Is::Bits && isPointer(variable.value.type);
      const std::optional<uint64_t> address = isPointerValue ? variable.value.bits[0] : addressOfSlot(variable);
      if (address && right.unset[0] == 0) witness.placements().pair(*address, right.bits[0]);
    }
  }
}

uint64_t Sighting::valueCount() const {
  uint64_t count = 0;
  for (const std::vector<VariableState>& frame : frames_)
    count += std::count_if(frame.begin(), frame.end(), [](const VariableState& each) { return each.isHeld(); });
  return count;
}

}  // namespace spillway::fuzz
