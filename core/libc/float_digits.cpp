#include "core/libc/float_digits.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/text.h"

namespace spillway::libc {
namespace {

constexpr uint64_t kDefaultPrecision = 6;

// Beyond these, a double's digits are all 0.
constexpr uint64_t kMostSignificantDigits = 767;
constexpr unsigned kHexDigits = 13;

FloatDigits scientificDigits(double magnitude, uint64_t precision) {
  const uint64_t decimals = std::min(precision, kMostSignificantDigits - 1);
  const std::string text = fmt::format("{:.{}e}", magnitude, decimals);
  const size_t e = text.find('e');
  return {text.substr(0, e), precision - decimals, text.substr(e)};
}

int64_t powerOfTen(const FloatDigits& scientific) {
  const auto magnitude = static_cast<int64_t>(*numberIn(std::string_view(scientific.exponent).substr(2)));
  return scientific.exponent[1] == '-' ? -magnitude : magnitude;
}

// fmt miscounts where a number would have more digits than are significant, so there we move the point ourselves.
FloatDigits fixedDigits(double magnitude, uint64_t precision) {
  constexpr uint64_t kMostDecimalsForFmt = 400;
  if (precision <= kMostDecimalsForFmt) return {fmt::format("{:.{}f}", magnitude, precision)};
  const int64_t exactPower = powerOfTen(scientificDigits(magnitude, kMostSignificantDigits));
  const FloatDigits rounded = scientificDigits(magnitude, precision + exactPower);
  const int64_t power = powerOfTen(rounded);
  std::string digits = rounded.digits;
  digits.erase(1, 1);
  digits.insert(0, static_cast<size_t>(std::max<int64_t>(-power, 0)), '0');
  const auto point = static_cast<size_t>(std::max<int64_t>(power, 0) + 1);
  const uint64_t zeros = precision - (digits.size() - point);
  return {digits.insert(point, "."), zeros};
}

void dropTrailingZeros(FloatDigits& text) {
  text.zeros = 0;
  if (text.digits.find('.') == std::string::npos) return;
  text.digits.erase(text.digits.find_last_not_of('0') + 1);
  if (text.digits.back() == '.') text.digits.pop_back();
}

FloatDigits generalDigits(double magnitude, uint64_t precision) {
  const uint64_t decimals = std::max<uint64_t>(precision, 1) - 1;
  FloatDigits scientific = scientificDigits(magnitude, decimals);
  const int64_t power = powerOfTen(scientific);
  if (power < -4 || power > static_cast<int64_t>(decimals)) return scientific;
  return fixedDigits(magnitude, decimals - power);
}

// fmt would round a half up, where printf rounds it to even.
FloatDigits hexDigits(double magnitude, uint64_t precision) {
  constexpr unsigned kFractionBits = 4 * kHexDigits;
  const auto bits = bitCast<uint64_t>(magnitude);
  const auto field = static_cast<int>(bits >> kFractionBits);
  const auto kept = static_cast<unsigned>(std::min<uint64_t>(precision, kHexDigits));
  uint64_t significand = zeroExtend(bits, kFractionBits) | (field == 0 ? 0 : uint64_t{1} << kFractionBits);
  if (const unsigned dropped = 4 * (kHexDigits - kept); dropped > 0)
    significand = (significand + lowMask(dropped - 1) + (significand >> dropped) % 2) >> dropped;
  std::string digits = fmt::format("{:0{}x}", significand, kept + 1);
  if (kept > 0) digits.insert(1, ".");
  return {std::move(digits), precision - kept, fmt::format("p{:+}", bits == 0 ? 0 : std::max(field, 1) - 1023)};
}

FloatDigits allDigits(double magnitude, char letter, std::optional<uint64_t> precision) {
  if (letter == 'a') return hexDigits(magnitude, precision.value_or(kHexDigits));
  if (letter == 'e') return scientificDigits(magnitude, precision.value_or(kDefaultPrecision));
  if (letter == 'f') return fixedDigits(magnitude, precision.value_or(kDefaultPrecision));
  return generalDigits(magnitude, precision.value_or(kDefaultPrecision));
}

}  // namespace

FloatDigits digitsOfFloat(double magnitude, char letter, std::optional<uint64_t> precision, bool isAlternative) {
  FloatDigits text = allDigits(magnitude, letter, precision);
  if ((letter == 'g' && !isAlternative) || (letter == 'a' && !precision)) dropTrailingZeros(text);
  if (isAlternative && text.digits.find('.') == std::string::npos) text.digits += '.';
  return text;
}

}  // namespace spillway::libc
