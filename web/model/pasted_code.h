#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/decode/listing.h"

namespace spillway::web {

/// Hexadecimal text, read as instructions for as far as it can be.
struct PastedCode {
  struct Instruction {
    std::vector<uint8_t> bytes;
    std::string text;
  };

  static PastedCode of(std::string_view hex, decode::Syntax syntax);

  std::vector<Instruction> instructions;
  std::string problem;  // a sentence on what follows them, if anything does
};

}  // namespace spillway::web
