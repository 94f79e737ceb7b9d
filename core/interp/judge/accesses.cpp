// What a judged program does with pointers.

#include <algorithm>
#include <array>
#include <cstring>

#include "core/interp/judge/judge.h"
#include "core/interp/judge/unset_results.h"

namespace spillway::interp {

using program::Operand;

void Judge::offset(VariableId result, Operands operands) {
  const int64_t distance = readSigned(operands[1]);
  if (findShadow(operands[0]) == nullptr && findShadow(operands[1]) == nullptr) {
    const Pointer moved = memory_.moved({read(operands[0])}, distance);
    if (!moved.hasStrayed()) return assign(result, {moved.address});
  }
  Shadow shadow = shadowOf(operands[0]);
  const Shadow ofDistance = shadowOf(operands[1]);
  const Pointer moved = memory_.moved({read(operands[0]), shadow.home}, distance);
  if (!shadow.isSet() || !ofDistance.isSet()) {
    const auto widened = static_cast<uint64_t>(signExtend(ofDistance.unset[0], widthOf(operands[1].type)));
    const PartlySet base = {{Type::I64, {read(operands[0])}}, shadow.unset, 0};
    const PartlySet addend = {{Type::I64, {static_cast<uint64_t>(distance)}}, {widened}, 1};
    shadow = {unsetBitsOf(Op::Add, Type::I64, {base, addend}).unset,
              shadow.isSet() ? ofDistance.origin : shadow.origin};
  }
  shadow.home = moved.home;
  assign(result, {moved.address}, &shadow);
}

Place Judge::reach(Pointer pointer, uint64_t size, Use use, VariableId through) {
  const Place place = memory_.reach(pointer, size, use);
  if (!place) accuse(memory_.explain(pointer, size, use), through);
  return place;
}

Place Judge::reach(const Operand& pointer, uint64_t size, Use use) {
  const std::optional<Pointer> found = pointerIn(pointer, use);
  return found ? reach(*found, size, use, pointer.variable) : Place();
}

void Judge::load(Place from, VariableId result) {
  if (!from) return;
  const size_t size = sizeOf(function().variables[result].type);
  WideBits bits{};
  std::memcpy(bits.data(), from.bytes(), size);
  if (from.unset().isSet(from.offset, size)) return assign(result, bits);
  if (function().isStrict) {
    return accuse({.is = Violation::Is::UnsetMemory,
                   .object = static_cast<const ObjectFacts&>(*from.object),
                   .offset = static_cast<int64_t>(from.offset),
                   .origin = from.unset().originAt(from.offset)});
  }
  const Shadow shadow = from.unset().read(from.offset, size);
  assign(result, bits, &shadow);
}

void Judge::store(Place to, const Operand& value) {
  if (!to) return;
  const size_t size = sizeOf(value.type);
  std::memcpy(to.bytes(), readWhole(value).data(), size);
  const Shadow* shadow = findShadow(value);
  shadow != nullptr ? to.unset().write(to.offset, size, *shadow) : to.unset().markSet(to.offset, size);
}

void Judge::copyBytes(Operands operands) {
  const uint64_t size = read(operands[2]);
  if (!isSet(operands[2], Use::Length) || size == 0) return;
  const Place from = reach(operands[1], size, Use::Read);
  const Place to = from ? reach(operands[0], size, Use::Write) : Place();
  if (!to) return;
  const size_t distance = std::max(to.offset, from.offset) - std::min(to.offset, from.offset);
  if (to.object == from.object && distance != 0 && distance < size) {
    return accuse({.is = Violation::Is::Overlap,
                   .size = size,
                   .object = static_cast<const ObjectFacts&>(*to.object),
                   .offset = static_cast<int64_t>(from.offset),
                   .otherOffset = static_cast<int64_t>(to.offset)});
  }
  transfer(to, from.object->contents, from.offset, static_cast<size_t>(size));
}

void Judge::fillBytes(Operands operands) {
  const uint64_t size = read(operands[2]);
  if (!isSet(operands[2], Use::Length) || size == 0) return;
  const Place to = reach(operands[0], size, Use::Write);
  if (!to) return;
  std::fill_n(to.bytes(), size, static_cast<uint8_t>(read(operands[1])));
  to.unset().fill(to.offset, static_cast<size_t>(size), shadowOf(operands[1]));
  spent_ += size / kBytesPerStep;
}

void Judge::transfer(Place to, const Contents& source, size_t from, size_t size) {
  if (size == 0) return;
  std::memmove(to.bytes(), &source.bytes[from], size);
  // Unset bytes go one at a time.
  spent_ += size / (source.unset.isSet(from, size) ? kBytesPerStep : 8);
  to.unset().copy(to.offset, source.unset, from, size);
}

}  // namespace spillway::interp
