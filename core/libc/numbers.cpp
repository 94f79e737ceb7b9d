#include "core/libc/numbers.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/ir/literal.h"
#include "core/libc/binding.h"

namespace spillway::libc {
namespace {

/// Whether it is a minus.
bool takeSign(ByteReader& reader) { return !reader.accept('+') && reader.accept('-'); }

bool takeWord(ByteReader& reader, std::string_view word) {
  return std::all_of(word.begin(), word.end(), [&](char c) { return reader.accept(c); });
}

/// Reads a float without its sign, and rewrites it as a literal of the IR's.
class FloatReader {
 public:
  FloatReader(ByteReader& reader, Number& number) : reader_(reader), number_(number) {}

  std::string readNamed() {
    const bool isNan = lowerOf(reader_.peek()) == 'n';
    if (!takeWord(reader_, isNan ? "nan" : "inf")) return "0";
    markEnd();
    if (!isNan && lowerOf(reader_.peek()) == 'i') {
      number_.isBrokenOff = true;
      if (takeWord(reader_, "inity")) markEnd();
    }
    return isNan ? "nan" : "inf";
  }

  std::string readDigits() {
    if (reader_.accept('0')) {
      markEnd();
      number_.isBrokenOff = reader_.accept('x');
      base_ = number_.isBrokenOff ? 16 : 10;
    }
    takeDigits(false);
    if (reader_.accept('.')) {
      if (hasDigits()) markEnd();
      takeDigits(true);
    }
    const int64_t exponent = hasDigits() && reader_.accept(isHex() ? 'p' : 'e') ? readExponent() : 0;
    if (isHex()) return fmt::format("0x0{}p{}", digits_, exponent + 4 * shift_);
    return fmt::format("0{}e{}", digits_, exponent + shift_);
  }

  bool isZero() const { return digits_.empty(); }
  bool isHex() const { return base_ == 16; }

 private:
  /// No double's rounding depends on more, but for whether any of the rest is not 0.
  static constexpr size_t kMostDigits = 800;

  bool hasDigits() const { return number_.end != 0 && !number_.isBrokenOff; }

  void markEnd() {
    number_.end = reader_.count();
    number_.isBrokenOff = false;
  }

  void takeDigits(bool areAfterPoint) {
    while (valueOfDigit(reader_.peek()) < base_) {
      const auto digit = static_cast<char>(reader_.take());
      markEnd();
      if (areAfterPoint) --shift_;
      if (digits_.size() == kMostDigits) {
        ++shift_;
        if (digit != '0') digits_.back() = '1';
      } else if (digit != '0' || !digits_.empty()) {
        digits_ += digit;
      }
    }
  }

  int64_t readExponent() {
    constexpr int64_t kHuge = int64_t{1} << 40;
    const bool isNegative = takeSign(reader_);
    int64_t exponent = 0;
    while (isDigit(reader_.peek())) {
      exponent = std::min(exponent * 10 + valueOfDigit(reader_.take()), kHuge);
      markEnd();
    }
    return isNegative ? -exponent : exponent;
  }

  ByteReader& reader_;
  Number& number_;
  int base_ = 10;
  std::string digits_;  // without leading zeros
  int64_t shift_ = 0;   // how many digits the point lies to the right of their end
};

/// A subnormal number counts, as in glibc, unless its digits may well be exact.
bool isOutOfRange(uint64_t magnitude, Type type, bool isHex) {
  const uint64_t leastNormal = type == Type::F32 ? uint64_t{1} << 23 : uint64_t{1} << 52;
  const uint64_t infinity = signBit(widthOf(type)) - leastNormal;
  return magnitude == infinity || magnitude == 0 || (magnitude < leastNormal && !isHex);
}

template <bool IsSigned>
uint64_t textToInteger(Call& call, Address text, Address placeOfEnd, int32_t base) {
  if (base < 0 || base == 1 || base > kGreatestBase) {
    call.setError(Error::Invalid);
    return 0;
  }
  ByteReader reader(call, text);
  reader.skipSpace();
  const Number number = readInteger(call, reader, base, IsSigned);
  if (placeOfEnd != 0) call.write(placeOfEnd, sizeof(Address), text + number.end);
  return number.bits;
}

uint64_t decimalToInteger(Call& call, Address text) { return textToInteger<true>(call, text, 0, 10); }

/// Skips the "(tag)" that may follow "nan".
bool takeTag(ByteReader& reader) {
  if (!reader.accept('(')) return false;
  while (valueOfDigit(reader.peek()) < kGreatestBase || reader.peek() == '_') reader.skip();
  return reader.accept(')');
}

/// Gives the bits of the function's own type.
uint64_t textToFloat(Call& call, Address text, Address placeOfEnd) {
  const Type type = call.symbol().result;
  ByteReader reader(call, text);
  reader.skipSpace();
  Number number = readFloat(call, reader, type);
  if (isNan(number.bits, type) && takeTag(reader)) number.end = reader.count();
  if (placeOfEnd != 0) call.write(placeOfEnd, sizeof(Address), text + number.end);
  return number.bits;
}

uint64_t decimalToFloat(Call& call, Address text) { return textToFloat(call, text, 0); }

constexpr Binding kNumberBindings[] = {
    bind<textToInteger<true>>("strtol"), bind<textToInteger<false>>("strtoul"), bind<decimalToInteger>("atoi"),
    bind<decimalToInteger>("atol"),      bind<textToFloat>("strtod"),           bind<textToFloat>("strtof"),
    bind<decimalToFloat>("atof"),
};

}  // namespace

Number readInteger(Call& call, ByteReader& reader, int base, bool isSigned) {
  Number number;
  const bool isNegative = takeSign(reader);
  if (reader.accept('0')) {
    number.end = reader.count();
    if ((base == 0 || base == 16) && reader.accept('x')) base = 16;
    if (base == 0) base = 8;
  }
  if (base == 0) base = 10;

  uint64_t magnitude = 0;
  bool overflows = false;
  while (valueOfDigit(reader.peek()) < base) {
    overflows |= __builtin_mul_overflow(magnitude, base, &magnitude);
    overflows |= __builtin_add_overflow(magnitude, valueOfDigit(reader.take()), &magnitude);
    number.end = reader.count();
  }
  const uint64_t most = isSigned ? uint64_t{INT64_MAX} + (isNegative ? 1 : 0) : UINT64_MAX;
  if (overflows || magnitude > most) {
    call.setError(Error::Range);
    number.bits = most;
  } else {
    number.bits = isNegative ? 0 - magnitude : magnitude;
  }
  return number;
}

Number readFloat(Call& call, ByteReader& reader, Type type) {
  Number number;
  const bool isNegative = takeSign(reader);
  FloatReader floats(reader, number);
  const bool isNamed = lowerOf(reader.peek()) == 'i' || lowerOf(reader.peek()) == 'n';
  const uint64_t magnitude = *parseLiteral(isNamed ? floats.readNamed() : floats.readDigits(), type);
  if (!floats.isZero() && isOutOfRange(magnitude, type, floats.isHex())) call.setError(Error::Range);
  if (number.end != 0) number.bits = magnitude | (isNegative ? signBit(widthOf(type)) : 0);
  return number;
}

std::span<const Binding> numberBindings() { return kNumberBindings; }

}  // namespace spillway::libc
