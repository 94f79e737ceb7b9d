// A judged slot is an object like any other, and its variable holds the address.

#include <algorithm>

#include "core/interp/judge/judge.h"

namespace spillway::interp {

using program::Statement;

void Judge::makeSlot(VariableId variable, Operands operands) {
  const program::Variable& declared = function().variables[variable];
  if (declared.slot.hasRunTimeLength && !isSet(operands[0], Use::Length)) return;
  const std::optional<uint64_t> size = sizeOfNewSlot(declared, operands);
  if (!size) return;
  RawObject* slot = declared.slot.hasRunTimeLength ? nullptr : memory_.objects().at(valueOf(variable));
  if (slot != nullptr && slot->isLive()) {
    slot->made = now();
    slot->contents.bytes.assign(slot->size, 0);
    slot->contents.unset.reset(slot->made.statement);
  } else {
    if (!reserveStack(stackBytes_ + stackBytesFor(*size))) return;
    slot = &addSlot(variable, *size, now());
  }
  if (declared.slot.startsUnset) slot->contents.unset.resize(0, slot->size, slot->made.statement);
  spent_ += *size / kBytesPerStep;
}

RawObject& Judge::addSlot(VariableId variable, uint64_t size, ObjectFacts::Event made) {
  const ObjectFacts facts = {.is = ObjectFacts::Is::Slot,
                             .subject = indexOf(variable),
                             .function = idOf(function()),
                             .size = static_cast<uint32_t>(size),
                             .made = made};
  RawObject& slot = addToStack(facts, function().variables[variable].alignment());
  valueOf(variable) = slot.start;
  return slot;
}

RawObject& Judge::addToStack(const ObjectFacts& facts, uint64_t alignment) {
  RawObject& object = memory_.objects().make(Region::Stack, facts, alignment);
  stackObjects_.push_back(ObjectTable::numberAt(object.start));
  stackBytes_ += stackBytesFor(facts.size);
  return object;
}

RawObject* Judge::liveSlot(VariableId variable, Use use) {
  RawObject* slot = memory_.objects().at(valueOf(variable));
  if (slot != nullptr && slot->isLive()) return slot;
  accuse(memory_.explain({valueOf(variable)}, 0, use), variable);
  return nullptr;
}

void Judge::accessSlot(const Statement& statement, Operands operands) {
  const Use use = statement.op == Op::Len ? Use::Measure : statement.op == Op::Load ? Use::Read : Use::Write;
  RawObject* slot = liveSlot(operands[0].variable, use);
  if (slot == nullptr) return;
  const uint32_t elementSize = sizeOf(function().variables[operands[0].variable].type);
  if (use == Use::Measure) return assign(statement.result.variable, {slot->size / elementSize});
  if (!isSet(operands[1], Use::Index)) return;
  const uint64_t offset = read(operands[1]) * elementSize;
  if (offset + sizeOf(typeMovedBy(statement, operands)) > slot->size) return trap(Trap::Bounds);
  const Place element = {slot, static_cast<size_t>(offset)};
  use == Use::Read ? load(element, statement.result.variable) : store(element, operands[2]);
}

void Judge::releaseSlot(VariableId variable) {
  const ObjectNumber number = ObjectTable::numberAt(valueOf(variable));
  const bool hasRunTimeLength = function().variables[variable].slot.hasRunTimeLength;
  // One of a fixed length has no stack to give back, so releasing it twice does no harm.
  const RawObject* slot = hasRunTimeLength ? liveSlot(variable, Use::Release) : memory_.objects().find(number);
  if (slot == nullptr || !slot->isLive()) return;

  const auto goesToo = [&](ObjectNumber other) {
    const VariableId its{memory_.objects().find(other)->subject};
    return other == number || (hasRunTimeLength && function().variables[its].slot.hasRunTimeLength);
  };
  const auto first = std::find(stackObjects_.rbegin(), stackObjects_.rend(), number).base() - 1;
  spent_ += static_cast<uint64_t>(stackObjects_.end() - first);
  auto kept = first;
  for (auto each = first; each != stackObjects_.end(); ++each) {
    if (goesToo(*each)) {
      endStackObject(*each, ObjectFacts::Life::Released, now());
    } else {
      *kept++ = *each;
    }
  }
  stackObjects_.erase(kept, stackObjects_.end());
}

void Judge::endStackObjects(ObjectFacts::Life how, ObjectFacts::Event when) {
  for (; stackObjects_.size() > activations_.back().firstObject; stackObjects_.pop_back())
    endStackObject(stackObjects_.back(), how, when);
}

void Judge::endStackObject(ObjectNumber number, ObjectFacts::Life how, ObjectFacts::Event when) {
  RawObject& object = *memory_.objects().find(number);
  stackBytes_ -= stackBytesFor(object.size);
  if (object.is == ObjectFacts::Is::Variadics) {
    stackBytes_ -= variadics_.back().bytesUsed;
    variadics_.pop_back();
  }
  memory_.objects().end(object, how, when);
}

const RawObject* Judge::slotAt(size_t depth, VariableId variable) const {
  const Frame& frame = frames_[depth];
  const RawObject* slot = memory_.objects().at(values_[frame.values + placeOf(variable, frame)]);
  return slot != nullptr && slot->isLive() ? slot : nullptr;
}

std::span<const uint8_t> Judge::elementsAt(size_t depth, VariableId array) const {
  if (!isJudging_) return Interpreter::elementsAt(depth, array);
  const RawObject* slot = slotAt(depth, array);
  return slot != nullptr ? std::span(slot->contents.bytes) : std::span<const uint8_t>();
}

bool Judge::isSetAt(size_t depth, VariableId array, size_t offset) const {
  const RawObject* slot = isJudging_ ? slotAt(depth, array) : nullptr;
  return slot == nullptr || slot->contents.unset.isSet(offset, 1);
}

}  // namespace spillway::interp
