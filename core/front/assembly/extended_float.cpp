#include "core/front/assembly/extended_float.h"

#include <algorithm>
#include <bit>
#include <vector>

#include "core/base/text.h"
#include "core/front/assembly/lexer.h"

namespace spillway::assembly {
namespace {

class Natural {
 public:
  void multiplyAndAdd(uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t& word : words_) {
      carry += uint64_t{word} * factor;
      word = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    if (carry != 0) words_.push_back(static_cast<uint32_t>(carry));
  }

  void multiplyByPower(uint32_t base, int count) {
    constexpr uint32_t kLargestFactor = 1U << 28;
    while (count > 0) {
      uint32_t factor = 1;
      for (; count > 0 && factor <= kLargestFactor; --count) factor *= base;
      multiplyAndAdd(factor, 0);
    }
  }

  bool subtractIfPossible(const Natural& other) {
    if (*this < other) return false;
    int64_t borrow = 0;
    for (size_t index = 0; index < words_.size(); ++index) {
      borrow += int64_t{words_[index]} - (index < other.words_.size() ? other.words_[index] : 0);
      words_[index] = static_cast<uint32_t>(borrow);
      borrow >>= 32;
    }
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
    return true;
  }

  bool operator<(const Natural& other) const {
    if (words_.size() != other.words_.size()) return words_.size() < other.words_.size();
    return std::lexicographical_compare(words_.rbegin(), words_.rend(), other.words_.rbegin(), other.words_.rend());
  }

  int bits() const {
    return words_.empty() ? 0 : 32 * static_cast<int>(words_.size()) - std::countl_zero(words_.back());
  }

 private:
  std::vector<uint32_t> words_;  // the lowest first, and none of zero at the top
};

constexpr int kExtendedBias = 16383;
constexpr int kExtendedInfinity = 0x7fff;
constexpr uint64_t kIntegerBit = uint64_t{1} << 63;

WideNumber packExtended(uint64_t significand, int biased) {
  WideNumber number{};
  for (size_t index = 0; index < 8; ++index) number[index] = static_cast<uint8_t>(significand >> (8 * index));
  number[8] = static_cast<uint8_t>(biased);
  number[9] = static_cast<uint8_t>(biased >> 8);
  return number;
}

/// Long division, a bit at a time, with ties to even.
WideNumber roundQuotient(Natural above, Natural below) {
  if (above.bits() == 0) return {};
  int exponent = std::max(above.bits() - below.bits(), 1 - kExtendedBias);
  above.multiplyByPower(2, -exponent);
  below.multiplyByPower(2, exponent);
  if (above < below && exponent > 1 - kExtendedBias) {
    above.multiplyAndAdd(2, 0);
    --exponent;
  }
  uint64_t significand = 0;
  for (int bit = 0; bit < 64; ++bit) {
    significand = 2 * significand + (above.subtractIfPossible(below) ? 1 : 0);
    above.multiplyAndAdd(2, 0);
  }
  const bool roundsUp = above.subtractIfPossible(below) && (above.bits() > 0 || significand % 2 == 1);
  if (roundsUp && ++significand == 0) {
    significand = kIntegerBit;
    ++exponent;
  }
  if (exponent > kExtendedBias) return packExtended(kIntegerBit, kExtendedInfinity);
  return packExtended(significand, significand < kIntegerBit ? 0 : exponent + kExtendedBias);
}

int boundedExponent(std::string_view text, uint64_t bound) {
  const std::string_view digits = withoutLeading(text, "+-");
  const int size = static_cast<int>(std::min(digits.empty() ? 0 : numberIn(digits).value_or(bound), bound));
  return text.starts_with('-') ? -size : size;
}

}  // namespace

std::optional<WideNumber> extendedFloat(std::string_view literal) {
  constexpr size_t kMostDigits = 1000;
  if (literal == "inf") return packExtended(kIntegerBit, kExtendedInfinity);
  if (literal == "nan") return packExtended(kIntegerBit | kIntegerBit >> 1, kExtendedInfinity);
  if (literal.size() > kMostDigits) return std::nullopt;
  const bool isHexadecimal = literal.starts_with("0x");
  if (isHexadecimal) literal.remove_prefix(2);
  const size_t mark = std::min(literal.find(isHexadecimal ? 'p' : 'e'), literal.size());
  // Past these bounds, any digits give zero or infinity.
  int exponent = boundedExponent(literal.substr(std::min(mark + 1, literal.size())), isHexadecimal ? 21'000 : 6'000);
  Natural above;
  bool isAfterPoint = false;
  for (const char letter : literal.substr(0, mark)) {
    isAfterPoint |= letter == '.';
    if (letter == '.' || letter == '_') continue;
    above.multiplyAndAdd(isHexadecimal ? 16 : 10, isDigit(letter) ? letter - '0' : letter - 'a' + 10);
    if (isAfterPoint) exponent -= isHexadecimal ? 4 : 1;
  }
  Natural below;
  below.multiplyAndAdd(1, 1);
  above.multiplyByPower(isHexadecimal ? 2 : 10, exponent);
  below.multiplyByPower(isHexadecimal ? 2 : 10, -exponent);
  return roundQuotient(std::move(above), std::move(below));
}

}  // namespace spillway::assembly
