#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/amd64/form.h"

namespace spillway::amd64 {

struct Encoding {
  std::array<uint8_t, 15> buffer{};
  uint8_t length = 0;
  uint8_t displacementOffset = 0;  // where a 32-bit displacement starts, if there is one

  std::span<const uint8_t> bytes() const { return {buffer.data(), length}; }
};

bool accepts(const Form& form, const Instruction& instruction);

/// Encodes an instruction in a form that accepts it.
Encoding encode(const Form& form, const Instruction& instruction);

/// Encodes an instruction in its shortest form, with EVEX only if it must. It is a fault to ask for one that has none.
Encoding encode(const Instruction& instruction);

}  // namespace spillway::amd64
