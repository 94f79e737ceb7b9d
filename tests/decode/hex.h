#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

namespace spillway {

/// The bytes that "48 8b 04" spells.
inline std::vector<uint8_t> fromHex(const std::string& text) {
  std::vector<uint8_t> bytes;
  std::istringstream words(text);
  for (unsigned byte = 0; words >> std::hex >> byte;) bytes.push_back(static_cast<uint8_t>(byte));
  return bytes;
}

}  // namespace spillway
