#pragma once

#include <cstdint>

#include "core/base/bits.h"
#include "core/meta/type.h"

namespace spillway {

// Objects are as in HotSpot without compressed pointers.
//
//        0      8       16       24
//     | mark | class | fields ...             an instance
//     | mark | class | length | elements ...  an array
//
// The mark word counts how often the object's monitor is held, and the class word is its Type.

constexpr int32_t kMarkOffset = 0;
constexpr int32_t kClassOffset = 8;
constexpr int32_t kFieldsOffset = 16;
constexpr int32_t kLengthOffset = 16;
constexpr int32_t kElementsOffset = 24;

/// Every object's size and address are multiples of this.
constexpr uint32_t kWordSize = 8;

constexpr int32_t headerSizeOf(Type type) { return isArray(type) ? kElementsOffset : kFieldsOffset; }

constexpr uint64_t offsetOfElement(Type array, uint64_t index) {
  return kElementsOffset + index * sizeOf(elementOf(array));
}

constexpr uint64_t sizeOfArray(Type array, uint64_t length) {
  return roundUp<uint64_t>(offsetOfElement(array, length), kWordSize);
}

}  // namespace spillway
