#include "web/document/words.h"

#include <fmt/format.h>

namespace spillway::web {

std::string withCommas(uint64_t number) {
  std::string text = std::to_string(number);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string bytesText(uint64_t bytes) {
  constexpr uint64_t kMebibyte = 1U << 20;
  if (bytes < kMebibyte) return withCommas(bytes) + " B";
  return fmt::format("{:.1f} MiB", static_cast<double>(bytes) / kMebibyte);
}

std::string hexOf(std::span<const uint8_t> bytes) { return fmt::format("{:02x}", fmt::join(bytes, " ")); }

}  // namespace spillway::web
