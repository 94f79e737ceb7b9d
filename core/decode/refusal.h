#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace spillway::decode {

/// Why some bytes do not start with an instruction, as a clause; empty if they do.
std::string_view whyNoInstruction(std::span<const uint8_t> bytes);

}  // namespace spillway::decode
