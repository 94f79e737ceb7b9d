#include "core/inspect/run/values.h"

#include <algorithm>

#include "core/runtime/objects.h"

namespace spillway::inspect {

Value Value::ofArray(const program::Variable& array, uint32_t length) {
  const bool isOneValue = array.sourceType != kNo<program::SourceTypeId> && !array.slot.hasRunTimeLength;
  const size_t count = isOneValue ? length : std::min(length, kMostElements);
  return {.type = array.type,
          .is = Is::StackArray,
          .length = length,
          .elements = std::vector<uint8_t>(count * sizeOf(array.type))};
}

std::optional<ObjectHeader> headerAt(const RunState& state, uint64_t address) {
  const stepper::Memory& memory = state.machine().memory();
  const uint64_t top = Heap::tlabTop(memory);
  if (address < state.machine().vm().heap().start() || address >= top) return std::nullopt;
  if (!isClassWord(memory.word(address + kClassOffset), state.program().classes.size())) return std::nullopt;

  const Type type = typeAt(address, memory);
  if (isArray(type) && !memory.wasWritten(address + kLengthOffset)) return std::nullopt;
  const uint32_t length = isArray(type) ? lengthAt(address, memory) : 0;
  const uint64_t size = sizeOfObject(type, length, memory.image().metadata);
  if (size > top - address) return std::nullopt;
  return ObjectHeader{type, length, size, holdsOn(address, memory)};
}

}  // namespace spillway::inspect
