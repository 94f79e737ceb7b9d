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

/// "under 1 ns", "1.4 ns", "250 µs".
std::string durationText(double nanoseconds);

}  // namespace spillway::web
