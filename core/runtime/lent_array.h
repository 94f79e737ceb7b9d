#pragma once

#include <cstdint>
#include <string>

#include "core/meta/type.h"

namespace spillway {

/// An array of scalars that a call from outside is given.
struct LentArray {
  Type element = Type::I8;
  std::string bytes;
  bool isString = false;  // it was written as one
  bool isRaw = false;     // it is for a ptr, so it has no header, and a string ends with one more byte, a zero
  uint32_t word = 0;      // of the call's arguments, that is to hold its address

  uint32_t length() const { return static_cast<uint32_t>(bytes.size() / sizeOf(element)); }
};

}  // namespace spillway
