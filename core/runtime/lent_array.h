#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/meta/type.h"

namespace spillway {

/// An array of scalars, or a list of strings, that a call from outside is given.
struct LentArray {
  Type element = Type::I8;
  std::string bytes;
  bool isString = false;  // it was written as one
  bool isRaw = false;     // it is for a ptr, so it has no header, and a string ends with one more byte, a zero
  uint32_t word = 0;      // of the call's arguments, that is to hold its address
  std::vector<std::string> strings;  // in place of the bytes, if the elements are ptr. A null follows their addresses
  uint64_t address = 0;              // once an engine has chosen it

  uint32_t length() const { return static_cast<uint32_t>(bytes.size() / sizeOf(element)); }
};

}  // namespace spillway
