#pragma once

#include <cstdint>

#include "core/meta/symbol.h"

namespace spillway {

/// Four bytes of code that are to hold the distance from their instruction's end to `target` plus `addend`.
struct Relocation32 {
  uint32_t offset = 0;
  Symbol target;
  int32_t addend = 0;
  uint8_t bytesAfter = 0;  // in the instruction: an immediate may follow a displacement

  uint32_t endOfInstruction() const { return offset + uint32_t{sizeof(uint32_t)} + bytesAfter; }
};

/// Eight bytes of data that are to hold the address of `target` plus `addend`.
struct Relocation64 {
  uint32_t offset = 0;
  Symbol target;
  int64_t addend = 0;
};

}  // namespace spillway
