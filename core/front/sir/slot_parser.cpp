#include "core/front/sir/slot_parser.h"

#include <algorithm>
#include <optional>

#include "core/front/sir/shape_parser.h"

namespace spillway::sir {
namespace {

bool parseSlotOfStructs(Reader& reader, ShapeId element, Variable& slot) {
  std::optional<ShapeId> whole = element;
  if (reader.accept("[")) {
    const std::optional<uint32_t> length = parseCount(reader, "the array's length");
    whole = length ? makeArrayShape(reader, element, *length, reader.lastTaken()) : std::nullopt;
    if (!whole || !reader.expect("]", "after the length")) return false;
  }
  slot.holdStructs(*whole, reader.shapes());
  return true;
}

bool parseSlotLength(Reader& reader, OperandParser& operands, Variable& slot) {
  if (reader.at(TokenKind::Number)) {
    const std::optional<uint32_t> length = parseCount(reader, "an array's length");
    slot.length = length.value_or(0);
    return length.has_value();
  }
  if (!operands.parseOperand()) return false;
  const Operand length = operands.takeLast();
  slot.slot.hasRunTimeLength = !length.isMeasure;
  slot.length = length.isMeasure ? static_cast<uint32_t>(length.bits) : 0;
  if (!length.isMeasure) operands.add(length);
  return true;
}

bool parseSlotOfScalars(Reader& reader, OperandParser& operands, Variable& slot) {
  const std::optional<Type> element = reader.expectType();
  if (!element) return false;
  if (!isScalarOrPointer(*element)) {
    return reader.fail(reader.lastTaken(), "a stack array holds scalars, pointers or structs",
                       isReference(*element) ? "'new' makes an array of references" : "");
  }
  slot.isStackArray = true;
  slot.type = *element;
  slot.length = 1;
  return !reader.accept("[") || (parseSlotLength(reader, operands, slot) && reader.expect("]", "after the length"));
}

bool parseSlotOptions(Reader& reader, program::SlotOptions& options) {
  uint32_t alignment = 1;
  options.startsUnset = reader.acceptWord("unset");
  if (!parseAlignment(reader, alignment)) return false;
  options.alignment = std::max(options.alignment, static_cast<uint16_t>(alignment));
  options.startsUnset = options.startsUnset || reader.acceptWord("unset");
  return true;
}

}  // namespace

// The length may name new variables, which moves the slot's, so this works on a copy.
bool parseSlot(Body& body, OperandParser& operands, VariableId slot) {
  Reader& reader = body.reader;
  if (body.depth > 0) return reader.fail(reader.lastTaken(), "a slot needs a name, so it stands on a line of its own");
  Variable made = body.function.variables[slot];
  const std::optional<ShapeId> element = reader.acceptStruct();
  const bool parsed = element ? parseSlotOfStructs(reader, *element, made) : parseSlotOfScalars(reader, operands, made);
  if (!parsed || !parseSlotOptions(reader, made.slot)) return false;
  body.function.variables[slot] = made;
  return true;
}

}  // namespace spillway::sir
