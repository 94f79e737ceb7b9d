#include "core/render/values.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "core/ir/vector_literal.h"
#include "core/runtime/objects.h"

namespace spillway::render {
namespace {

using inspect::RunState;
using inspect::Value;

std::string scalarText(uint64_t bits, Type type, bool hexadecimal) {
  if (hexadecimal) return fmt::format("{:#0{}x}", zeroExtend(bits, widthOf(type)), 2 + 2 * sizeOf(type));
  if (isMask(type)) return fmt::format("{:#0{}b}", zeroExtend(bits, widthOf(type)), 2 + widthOf(type));
  return valueText({bits}, type);
}

std::string referenceText(const RunState& state, uint64_t address) {
  if (address == 0) return "null";
  const std::optional<inspect::ObjectHeader> header = inspect::headerAt(state, address);
  if (header) return fmt::format("{} {}", nameOf(state.program(), *header), heapAddressText(state, address));
  const bool isInHeap = state.compilation().image()->heap().contains(address);
  return isInHeap ? heapAddressText(state, address) : fmt::format("{:#x}", address);
}

std::string bitsText(const RunState& state, const WideBits& bits, Type type, bool hexadecimal) {
  if (isVector(type)) return fmt::format("[{}]", fmt::join(laneTexts(bits, type, hexadecimal), ", "));
  return isReference(type) && !hexadecimal ? referenceText(state, bits[0]) : scalarText(bits[0], type, hexadecimal);
}

std::string elementsText(const std::vector<std::string>& first, uint32_t length) {
  return fmt::format("[{}{}]", fmt::join(first, ", "), first.size() < length ? ", …" : "");
}

std::string stackArrayText(const Value& array, bool hexadecimal) {
  std::vector<std::string> texts;
  for (size_t offset = 0; offset < array.elements.size(); offset += sizeOf(array.type)) {
    uint64_t bits = 0;
    std::memcpy(&bits, &array.elements[offset], sizeOf(array.type));
    texts.push_back(scalarText(bits, array.type, hexadecimal));
  }
  return elementsText(texts, array.length);
}

// Such objects may point at each other, so one inside another is not opened.
std::string virtualFieldText(const RunState& state, const inspect::VirtualField& field, bool hexadecimal) {
  if (field.is == inspect::VirtualField::Is::Gone) return "?";
  if (field.is == inspect::VirtualField::Is::Virtual) return state.program().nameOf(field.type) + " {…}";
  return bitsText(state, {field.bits}, field.type, hexadecimal);
}

std::string virtualObjectText(const RunState& state, const Value& object, bool hexadecimal) {
  const program::Program& program = state.program();
  std::vector<std::string> texts;
  for (const inspect::VirtualField& field : object.fields) texts.push_back(virtualFieldText(state, field, hexadecimal));
  const std::string name = nameOf(program, {object.type, object.length});
  if (isArray(object.type)) return fmt::format("{} {}", name, elementsText(texts, object.length));
  for (size_t i = 0; i < texts.size(); ++i)
    texts[i] = fmt::format("{}: {}", program.classOf(object.type).fields[i].name, texts[i]);
  return fmt::format("{} {{{}}}", name, fmt::join(texts, ", "));
}

}  // namespace

std::string textOf(const RunState& state, const Value& value, bool hexadecimal) {
  if (value.is == Value::Is::StackArray) return stackArrayText(value, hexadecimal);
  if (value.is == Value::Is::Virtual) return virtualObjectText(state, value, hexadecimal);
  return bitsText(state, value.bits, value.type, hexadecimal);
}

std::string textOf(const RunState& state, const inspect::VariableState& variable, bool hexadecimal) {
  if (!variable.isHeld()) return std::string(wordsFor(variable.presence));
  const Value& value = variable.value;
  const program::SourceTypeId type = variable.declared->sourceType;
  if (type == kNo<program::SourceTypeId> || hexadecimal) return textOf(state, value, hexadecimal);
  WideBits bits = value.bits;
  const std::span<const uint8_t> bytes =
      value.is == Value::Is::StackArray ? std::span<const uint8_t>(value.elements) : bytesOf(bits, value.type);
  return program::valueText(bytes, type, state.program().sourceTypes);
}

std::string_view wordsFor(inspect::Presence presence) {
  switch (presence) {
    case inspect::Presence::Unassigned:
      return "not yet assigned";
    case inspect::Presence::PerhapsUnassigned:
      return "perhaps not yet assigned";
    case inspect::Presence::Gone:
      return "optimised away";
    case inspect::Presence::Held:
      break;
  }
  return "";
}

std::vector<std::string> laneTexts(const WideBits& bits, Type type, bool hexadecimal) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < (isMask(type) ? widthOf(type) : laneCountOf(type)); ++i) {
    texts.push_back(isMask(type) ? std::to_string(bits[0] >> i & 1)
                                 : scalarText(laneAt(bits, laneTypeOf(type), i), laneTypeOf(type), hexadecimal));
  }
  return texts;
}

std::string textOf(const RunState& state, const inspect::Storage& storage) {
  using Is = inspect::Storage::Is;
  switch (storage.is) {
    case Is::Register:
      return std::string(classOf(storage.reg) == RegisterClass::Vector ? nameOf(storage.reg, storage.size)
                                                                       : nameOf(storage.reg));
    case Is::Stack:
      return fmt::format("rsp{:+}", static_cast<int64_t>(storage.address - state.machine().registers()[Reg::Rsp]));
    case Is::Heap:
      return heapAddressText(state, storage.address);
    case Is::Data:
      return fmt::format("{:#x}", storage.address);
    case Is::Constant:
      return "constant";
    case Is::Address:
      return "computed";
    case Is::Virtual:
      return "virtual";
    case Is::Interpreter:
      break;
  }
  return "interpreter";
}

std::vector<std::string> locationTexts(const RunState& state, const inspect::VariableState& variable) {
  std::vector<std::string> texts;
  texts.reserve(variable.locations.size());
  for (const inspect::Storage& location : variable.locations) texts.push_back(textOf(state, location));
  return texts;
}

std::string placeOf(const RunState& state, const inspect::Root& root) {
  return root.place.is == inspect::Storage::Is::Interpreter ? std::string(nameOf(root.part))
                                                            : textOf(state, root.place);
}

std::vector<std::string> namesOf(const std::vector<inspect::Owner>& owners) {
  std::vector<std::string> names;
  for (const inspect::Owner& owner : owners) {
    std::string name = fmt::format("{}{}", owner.isAddress ? "&" : "", owner.declared->name);
    // An inlined call's parameter is often called what its argument is.
    if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(std::move(name));
  }
  return names;
}

std::string textOf(const std::vector<inspect::Owner>& owners) {
  return fmt::format("{}", fmt::join(namesOf(owners), ", "));
}

std::string_view nameOf(inspect::Frame::Is is) {
  if (is == inspect::Frame::Is::Compiled) return "compiled";
  return is == inspect::Frame::Is::Inlined ? "inlined" : "interpreted";
}

std::string_view nameOf(inspect::FramePart part) {
  switch (part) {
    case inspect::FramePart::Local:
      return "local";
    case inspect::FramePart::Array:
      return "array";
    case inspect::FramePart::Operand:
      return "operand";
    case inspect::FramePart::Exception:
      return "thrown";
    case inspect::FramePart::Lock:
      break;
  }
  return "lock";
}

std::string heapAddressText(const RunState& state, uint64_t address) {
  return fmt::format("@{:x}", address - state.machine().memory().layout().heap);
}

std::string nameOf(const program::Program& program, const inspect::ObjectHeader& object) {
  if (!isArray(object.type)) return program.nameOf(object.type);
  return fmt::format("{}[{}]", program.nameOf(elementOf(object.type)), object.length);
}

std::string nameOf(const program::Program& program, const inspect::ObjectHeader& object,
                   const inspect::HeapField& field) {
  using Is = inspect::HeapField::Is;
  switch (field.is) {
    case Is::Mark:
      return "mark";
    case Is::Class:
      return "class";
    case Is::Length:
      return "length";
    case Is::Field:
      return std::string(program.classOf(object.type).fieldAt(field.offset).name);
    case Is::Element:
      break;
  }
  return fmt::format("[{}]", (field.offset - kElementsOffset) / sizeOf(field.type));
}

std::string textOf(const RunState& state, const inspect::HeapField& field) {
  if (!field.bits) return "??";
  if (field.is == inspect::HeapField::Is::Class)
    return state.program().nameOf(typeAt(field.address - field.offset, state.machine().memory()));
  return field.target() != 0 ? heapAddressText(state, field.target())
                             : bitsText(state, {*field.bits}, field.type, false);
}

// A return address is that of the instruction after the call, which may belong to the next line.
std::string returnAddressText(const RunState& state, uint64_t address) {
  const guest::Layout& layout = state.machine().memory().layout();
  if (address == layout.addressOf(RuntimeEntry::Exit)) return "outside";
  if (address == layout.addressOf(RuntimeEntry::Resume)) return "the interpreter";
  if (address == layout.addressOf(RuntimeEntry::Compared)) return "the C library";
  const std::optional<inspect::CodePlace> place = inspect::placeAt(state.compilation(), address - 1);
  if (!place) return "";
  const object::Locations& table = state.compilation().describe(place->function).locations;
  const Site& site = table.instructions[place->instruction].site;
  const program::Program& program = state.program();
  return fmt::format("{}, line {}", program.functions[table.frames[site.frame].function].name,
                     program.nameOf(program.lineOf(site.position)));
}

}  // namespace spillway::render
