#include "core/ir/literal.h"

#include <algorithm>
#include <bit>
#include <optional>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/diagnostic.h"
#include "core/base/float_text.h"
#include "core/base/utf8.h"

namespace spillway {
namespace {

struct FloatFormat {
  unsigned fractionBits;
  int bias;

  uint64_t infinity() const { return static_cast<uint64_t>(2 * bias + 1) << fractionBits; }
};

constexpr FloatFormat formatOf(Type type) { return type == Type::F32 ? FloatFormat{23, 127} : FloatFormat{52, 1023}; }

constexpr unsigned digitValue(char digit) {
  if (digit >= '0' && digit <= '9') return digit - '0';
  const char letter = asciiLower(digit);
  return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

/// A number taken apart: -0x1_0.8p3 has the whole part "1_0", the fraction "8" and the exponent 3.
struct Numeral {
  bool negative = false;
  unsigned base = 10;
  std::string_view whole;
  std::string_view fraction;
  int64_t exponent = 0;
  bool isFloat = false;
};

class NumeralReader {
 public:
  explicit NumeralReader(std::string_view text) : rest_(text) {}

  std::optional<Numeral> read() {
    numeral_.negative = take("-");
    if (take("0x")) {
      numeral_.base = 16;
    } else if (take("0b")) {
      numeral_.base = 2;
    }
    numeral_.whole = takeDigits(numeral_.base);
    if (numeral_.base != 2 && !readFloatParts()) return std::nullopt;
    if (numeral_.whole.empty() || !rest_.empty()) return std::nullopt;
    return numeral_;
  }

 private:
  bool readFloatParts() {
    if (take(".")) {
      numeral_.isFloat = true;
      numeral_.fraction = takeDigits(numeral_.base);
    }
    if (!take(numeral_.base == 16 ? "p" : "e")) return true;
    numeral_.isFloat = true;
    const bool negative = !take("+") && take("-");
    const std::string_view digits = takeDigits(10);
    // Far more than a source file has digits to make up for.
    constexpr int64_t kHuge = 1'000'000'000;
    for (const char digit : digits) {
      if (digit != '_') numeral_.exponent = std::min(numeral_.exponent * 10 + digitValue(digit), kHuge);
    }
    if (negative) numeral_.exponent = -numeral_.exponent;
    return !digits.empty();
  }

  bool take(std::string_view prefix) {
    if (!equalsIgnoringCase(rest_.substr(0, prefix.size()), prefix)) return false;
    rest_.remove_prefix(prefix.size());
    return true;
  }

  /// Digits, with underscores between them.
  std::string_view takeDigits(unsigned base) {
    size_t length = 0;
    for (size_t i = 0; i < rest_.size(); ++i) {
      if (digitValue(rest_[i]) < base) {
        length = i + 1;
      } else if (rest_[i] != '_' || length == 0) {
        break;
      }
    }
    const std::string_view digits = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return digits;
  }

  std::string_view rest_;
  Numeral numeral_;
};

std::optional<uint64_t> integerBits(const Numeral& numeral, unsigned width) {
  uint64_t magnitude = 0;
  for (const char digit : numeral.whole) {
    if (digit == '_') continue;
    if (__builtin_mul_overflow(magnitude, numeral.base, &magnitude)) return std::nullopt;
    if (__builtin_add_overflow(magnitude, digitValue(digit), &magnitude)) return std::nullopt;
  }
  if (magnitude > (numeral.negative ? signBit(width) : lowMask(width))) return std::nullopt;
  return zeroExtend(numeral.negative ? 0 - magnitude : magnitude, width);
}

// Unlike strtod, it knows no locale. A number out of range is an infinity or zero, which is what we want.
template <class Float>
Float nearestFloat(std::string_view decimal) {
  Float value = 0;
  fast_float::from_chars(decimal.data(), decimal.data() + decimal.size(), value);
  return value;
}

uint64_t roundDecimal(const Numeral& numeral, Type type) {
  std::string text = fmt::format("{}.{}e{}", numeral.whole, numeral.fraction, numeral.exponent);
  text.erase(std::remove(text.begin(), text.end(), '_'), text.end());
  if (type == Type::F32) return bitCast<uint32_t>(nearestFloat<float>(text));
  return bitCast<uint64_t>(nearestFloat<double>(text));
}

/// `significand` times two to the `exponent`. Its lowest bit also stands for any digits that did not fit.
struct BinaryFloat {
  uint64_t significand = 0;
  int64_t exponent = 0;

  void append(std::string_view digits, int bitsPerDigit, bool afterPoint) {
    for (const char digit : digits) {
      if (digit == '_') continue;
      const bool hasRoom = std::countl_zero(significand) >= bitsPerDigit;
      if (hasRoom) significand = significand << bitsPerDigit | digitValue(digit);
      if (!hasRoom && digit != '0') significand |= 1;
      if (hasRoom && afterPoint) exponent -= bitsPerDigit;
      if (!hasRoom && !afterPoint) exponent += bitsPerDigit;
    }
  }
};

uint64_t shiftRightToNearestEven(uint64_t value, int64_t count) {
  if (count <= 0) return value << -count;
  if (count > 64) return 0;
  const uint64_t kept = count == 64 ? 0 : value >> count;
  const uint64_t dropped = value & lowMask(static_cast<unsigned>(count));
  const uint64_t half = signBit(static_cast<unsigned>(count));
  return kept + (dropped > half || (dropped == half && kept % 2 == 1) ? 1 : 0);
}

// The library reads only decimals.
uint64_t roundBinary(const Numeral& numeral, FloatFormat format) {
  BinaryFloat value{.exponent = numeral.exponent};
  value.append(numeral.whole, std::countr_zero(numeral.base), false);
  value.append(numeral.fraction, std::countr_zero(numeral.base), true);
  if (value.significand == 0) return 0;
  const int64_t leadingExponent = value.exponent + 63 - std::countl_zero(value.significand);
  if (leadingExponent > format.bias) return format.infinity();
  const int64_t exponent = std::max<int64_t>(leadingExponent, 1 - format.bias);
  const uint64_t rounded = shiftRightToNearestEven(value.significand, exponent - format.fractionBits - value.exponent);
  // The leading one is added into the exponent field, which also carries a round-up to the next power or to infinity.
  return (static_cast<uint64_t>(exponent + format.bias - 1) << format.fractionBits) + rounded;
}

std::optional<uint64_t> namedFloat(std::string_view literal, Type type) {
  if (equalsIgnoringCase(literal, "nan")) return canonicalNan(type);
  if (equalsIgnoringCase(literal, "inf")) return formatOf(type).infinity();
  if (equalsIgnoringCase(literal, "-inf")) return formatOf(type).infinity() | signBit(widthOf(type));
  return std::nullopt;
}

Failure doesNotFit(std::string_view literal, Type type) {
  const unsigned width = widthOf(type);
  return {fmt::format("{} does not fit {}, whose literals go from {} to {}", inQuotes(literal), nameOf(type),
                      signExtend(signBit(width), width), lowMask(width))};
}

// The bytes that are written with a backslash, and what follows it for each.
constexpr std::string_view kEscapedBytes = {"\n\t\r\0\"\\'", 7};
constexpr std::string_view kEscapeLetters = "ntr0\"\\'";

Result<uint64_t> characterBits(std::string_view literal, Type type) {
  if (isFloat(type)) return Failure{fmt::format("{} is a character, but an {} is needed here", literal, nameOf(type))};
  const std::string_view inside = literal.substr(1, literal.size() - 2);
  const std::optional<WrittenByte> byte = firstWrittenByte(inside);
  if (byte && byte->length == inside.size()) return uint64_t{static_cast<uint8_t>(byte->value)};
  if (inside.starts_with('\\')) return Failure{fmt::format("unknown escape {}; {}", literal, kKnownEscapes)};
  return Failure{fmt::format("a character is one byte, but {} takes {} in UTF-8", literal, inside.size())};
}

}  // namespace

std::optional<WrittenByte> firstWrittenByte(std::string_view text) {
  if (!text.starts_with('\\')) return text.empty() ? std::nullopt : std::optional(WrittenByte{text[0]});
  if (text.size() >= 4 && text[1] == 'x' && digitValue(text[2]) < 16 && digitValue(text[3]) < 16)
    return WrittenByte{static_cast<char>(digitValue(text[2]) * 16 + digitValue(text[3])), 4};
  const size_t escape = text.size() < 2 ? std::string_view::npos : kEscapeLetters.find(text[1]);
  // C would read on, in octal.
  const bool isOctal = text.size() > 2 && text[1] == '0' && digitValue(text[2]) < 8;
  if (escape == std::string_view::npos || isOctal) return std::nullopt;
  return WrittenByte{kEscapedBytes[escape], 2};
}

bool isWrittenAsFloat(std::string_view literal) {
  const std::optional<Numeral> numeral = NumeralReader(literal).read();
  return numeral ? numeral->isFloat : namedFloat(literal, Type::F64).has_value();
}

Result<uint64_t> parseLiteral(std::string_view literal, Type type) {
  if ((isReference(type) || isPointer(type)) && literal == kNull) return uint64_t{0};
  if (isPointer(type)) return Failure{"a ptr is needed here, and its only literal is null, not " + inQuotes(literal)};
  if (isReference(type))
    return Failure{"a reference is needed here, and its only literal is null, not " + inQuotes(literal)};
  if (literal == kNull) return Failure{fmt::format("null is a reference, but an {} is needed here", nameOf(type))};
  if (literal.size() > 2 && literal.starts_with('\'') && literal.ends_with('\'')) return characterBits(literal, type);

  const std::optional<Numeral> numeral = NumeralReader(literal).read();
  const std::optional<uint64_t> named = numeral ? std::nullopt : namedFloat(literal, isFloat(type) ? type : Type::F64);
  if (!numeral && !named) {
    return Failure{inQuotes(literal) +
                   " is not a number; expected one like 42, -7, 0xff, 0b101, 1.5, 1e-3, inf or nan"};
  }
  if (!isFloat(type)) {
    if (named || numeral->isFloat) {
      return Failure{fmt::format("{} is a float, but an {} is needed here", inQuotes(literal), nameOf(type))};
    }
    const std::optional<uint64_t> bits = integerBits(*numeral, widthOf(type));
    return bits ? Result(*bits) : doesNotFit(literal, type);
  }
  if (named) return *named;
  const uint64_t magnitude = numeral->base == 10 ? roundDecimal(*numeral, type) : roundBinary(*numeral, formatOf(type));
  return magnitude | (numeral->negative ? signBit(widthOf(type)) : 0);
}

std::string literalText(uint64_t bits, Type type) {
  if (isReference(type)) return std::string(bits == 0 ? kNull : "<object>");
  if (isPointer(type)) return bits == 0 ? std::string(kNull) : fmt::format("{:#x}", bits);
  if (type == Type::F32) return floatText(bitCast<float>(static_cast<uint32_t>(bits)));
  if (type == Type::F64) return floatText(bitCast<double>(bits));
  if (isMask(type)) return std::to_string(zeroExtend(bits, widthOf(type)));
  return std::to_string(signExtend(bits, widthOf(type)));
}

bool isNan(uint64_t bits, Type type) {
  return isFloat(type) && zeroExtend(bits, widthOf(type) - 1) > formatOf(type).infinity();
}

std::string stringLiteral(std::string_view text) {
  const bool isText = isValidUtf8(text);
  std::string literal = "\"";
  for (const char character : text) {
    const size_t escape = kEscapedBytes.find(character);
    const bool isControl = static_cast<uint8_t>(character) < ' ' || character == '\x7f';
    if (escape != std::string_view::npos && character != '\'' && character != '\0') {
      literal += {'\\', kEscapeLetters[escape]};
    } else if (isControl || (!isText && static_cast<uint8_t>(character) > INT8_MAX)) {
      literal += fmt::format("\\x{:02x}", static_cast<uint8_t>(character));
    } else {
      literal += character;
    }
  }
  return literal + '"';
}

}  // namespace spillway
