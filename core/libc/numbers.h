#pragma once

#include <cstdint>

#include "core/libc/bytes.h"

// Reading numbers, for strtol and strtod as for scanf. A reader takes bytes for as long as they could be part of one.
namespace spillway::libc {

struct Number {
  uint64_t bits = 0;
  /// The reader's count at the end of the longest number that was read, or 0 if there is none.
  uint64_t end = 0;
  /// A longer spelling was begun, as in "infin". That fails a scanf, which cannot go back.
  bool isBrokenOff = false;
};

// Both set errno if the number is out of range, and give the nearest.

/// Base 0 goes by the prefix.
Number readInteger(Call& call, ByteReader& reader, int base, bool isSigned);
Number readFloat(Call& call, ByteReader& reader, Type type);

}  // namespace spillway::libc
