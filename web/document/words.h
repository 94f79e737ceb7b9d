#pragma once

#include <cstdint>
#include <span>
#include <string>

/// Amounts, as people read them.
namespace spillway::web {

/// "1,234,567".
std::string withCommas(uint64_t number);

/// "24 B", "65,440 B", "63.9 MiB".
std::string bytesText(uint64_t bytes);

/// "48 89 e5".
std::string hexOf(std::span<const uint8_t> bytes);

}  // namespace spillway::web
