#pragma once

#include <cstdint>
#include <optional>

#include "core/meta/metadata.h"
#include "core/meta/object_layout.h"
#include "core/runtime/memory.h"

namespace spillway {

// What the runtime and the interpreter do to an object, given its address.

/// Whether a word can be an object's class, in a program that declares `classCount` classes.
inline bool isClassWord(uint64_t word, size_t classCount) {
  if (word >> kTypeBits != 0) return false;
  const auto type = static_cast<Type>(word);
  const Type innermost = innermostOf(type);
  if (isClass(innermost)) return indexOf(classIdOf(innermost)) < classCount;
  return isArray(type) && isScalarOrPointer(innermost);
}

inline Type typeAt(uint64_t object, const guest::Memory& memory) {
  return static_cast<Type>(memory.word(object + kClassOffset));
}
inline uint32_t lengthAt(uint64_t array, const guest::Memory& memory) {
  return static_cast<uint32_t>(memory.word(array + kLengthOffset));
}

inline uint64_t sizeOfObject(Type type, uint32_t length, const Metadata& metadata) {
  return isArray(type) ? sizeOfArray(type, length) : metadata.classes[classIdOf(type)].size;
}

// There is one thread, so a monitor is no more than a count.

inline uint64_t holdsOn(uint64_t object, const guest::Memory& memory) { return memory.word(object + kMarkOffset); }
inline void enterMonitor(uint64_t object, guest::Memory& memory) {
  memory.setWord(object + kMarkOffset, holdsOn(object, memory) + 1);
}
inline void exitMonitor(uint64_t object, guest::Memory& memory) {
  memory.setWord(object + kMarkOffset, holdsOn(object, memory) - 1);
}

}  // namespace spillway
