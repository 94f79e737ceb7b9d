#pragma once

#include <cstdint>
#include <optional>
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
    std::optional<uint64_t> address;  // if the text gave one

    /// "1f: ", or nothing.
    std::string addressText() const;
  };

  static PastedCode of(std::string_view hex, decode::Syntax syntax);

  std::vector<Instruction> instructions;
  std::string problem;  // sentences on what was left out, if anything was
};

/// Whether a text is lines of a disassembler or a hex dump, and not something to go among other bytes.
bool isListing(std::string_view text);
/// On one line. Of a text without bytes, enough is kept to say what is wrong with it.
std::string condensed(std::string_view listing);

}  // namespace spillway::web
