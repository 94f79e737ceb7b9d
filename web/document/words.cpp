#include "web/document/words.h"

#include <array>
#include <string_view>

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

std::string durationText(double nanoseconds) {
  constexpr std::array<std::string_view, 4> kUnits = {"ns", "µs", "ms", "s"};
  // A call's time is the difference of two much longer ones, so a fraction of a nanosecond is noise.
  if (nanoseconds < 1) return "under 1 ns";
  double amount = nanoseconds;
  size_t unit = 0;
  for (; amount >= 999.5 && unit + 1 < kUnits.size(); ++unit) amount /= 1000;
  return fmt::format("{:.{}f} {}", amount, amount < 9.95 ? 1 : 0, kUnits[unit]);
}

}  // namespace spillway::web
