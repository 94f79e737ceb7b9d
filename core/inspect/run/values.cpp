#include "core/inspect/run/values.h"

#include <cstring>

#include <fmt/format.h>

#include "core/ir/vector_literal.h"
#include "core/runtime/objects.h"

namespace spillway::inspect {

std::string valueText(uint64_t bits, Type type, bool hexadecimal) {
  return hexadecimal ? fmt::format("{:#0{}x}", zeroExtend(bits, widthOf(type)), 2 + 2 * sizeOf(type))
                     : spillway::valueText({bits}, type);
}

std::vector<std::string> laneTexts(const WideBits& bits, Type type, bool hexadecimal) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < (isMask(type) ? widthOf(type) : laneCountOf(type)); ++i) {
    texts.push_back(isMask(type) ? std::to_string(bits[0] >> i & 1)
                                 : valueText(laneAt(bits, laneTypeOf(type), i), laneTypeOf(type), hexadecimal));
  }
  return texts;
}

std::string heapAddressText(uint64_t address) { return fmt::format("@{:x}", address - guest::Layout().heap); }

std::optional<ObjectHeader> ValueReader::headerAt(uint64_t address) const {
  const stepper::Memory& memory = machine_.memory();
  const uint64_t top = Heap::tlabTop(memory);
  if (address < machine_.vm().heap().start() || address >= top) return std::nullopt;
  if (!isClassWord(memory.word(address + kClassOffset), program_.classes.size())) return std::nullopt;

  const Type type = typeAt(address, memory);
  if (isArray(type) && !memory.wasWritten(address + kLengthOffset)) return std::nullopt;
  const uint32_t length = isArray(type) ? lengthAt(address, memory) : 0;
  const uint64_t size = sizeOfObject(type, length, memory.image().metadata);
  if (size > top - address) return std::nullopt;
  return ObjectHeader{type, length, size, holdsOn(address, memory)};
}

std::string ValueReader::nameOf(const ObjectHeader& header) const {
  if (!isArray(header.type)) return program_.nameOf(header.type);
  return fmt::format("{}[{}]", program_.nameOf(elementOf(header.type)), header.length);
}

std::string ValueReader::textOfReference(uint64_t address) const {
  if (address == 0) return "null";
  const std::optional<ObjectHeader> header = headerAt(address);
  if (header) return fmt::format("{} {}", nameOf(*header), heapAddressText(address));
  // A collection does not update the slot of a variable that is dead.
  const bool isInHeap = machine_.memory().image().heap().contains(address);
  return isInHeap ? "stale " + heapAddressText(address) : fmt::format("{:#x}", address);
}

std::string ValueReader::textOf(const WideBits& bits, Type type, bool hexadecimal) const {
  if (isVector(type)) return fmt::format("[{}]", fmt::join(laneTexts(bits, type, hexadecimal), ", "));
  if (hexadecimal) return valueText(bits[0], type, true);
  if (isMask(type)) return fmt::format("{:#0{}b}", zeroExtend(bits[0], widthOf(type)), 2 + widthOf(type));
  return isReference(type) ? textOfReference(bits[0]) : valueText(bits[0], type, false);
}

std::string ValueReader::textOfElements(std::span<const uint8_t> bytes, Type element, bool hexadecimal) {
  constexpr size_t kMostShown = 16;
  std::vector<std::string> texts;
  for (; !bytes.empty() && texts.size() < kMostShown; bytes = bytes.subspan(sizeOf(element))) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), sizeOf(element));
    texts.push_back(valueText(bits, element, hexadecimal));
  }
  return fmt::format("[{}{}]", fmt::join(texts, ", "), bytes.empty() ? "" : ", …");
}

}  // namespace spillway::inspect
