#pragma once

#include <cstdint>

#include "core/meta/symbol.h"

namespace spillway {

/// Bytes that the linker fills in with the address of `target` plus `addend`, or with the distance to there.
struct Relocation {
  struct Form {
    uint8_t size = 4;        // 1, 2, 4 or 8
    bool isRelative = true;  // a distance, and so signed
    bool isSigned = true;    // else the processor extends it with zeros, or not at all

    bool operator==(const Form&) const = default;
  };
  static constexpr Form kDistance32 = {4, true, true};
  static constexpr Form kAddress64 = {8, false, false};

  uint32_t offset = 0;
  Symbol target;
  int64_t addend = 0;
  /// From the end of these bytes to where a distance is measured from. That is the end of an instruction, in which an
  /// immediate may follow a displacement, or the start of a jump table.
  int32_t bytesAfter = 0;
  Form form = kDistance32;

  int64_t origin() const { return int64_t{offset} + form.size + bytesAfter; }

  /// What the bytes are to hold, if they are among those at `start`, and the target is at `symbol`.
  uint64_t valueFor(uint64_t symbol, uint64_t start) const {
    const uint64_t address = symbol + static_cast<uint64_t>(addend);
    return form.isRelative ? address - start - static_cast<uint64_t>(origin()) : address;
  }
};

}  // namespace spillway
