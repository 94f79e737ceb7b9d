#include "core/libc/printer.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/diagnostic.h"
#include "core/libc/characters.h"
#include "core/libc/errors.h"
#include "core/libc/float_digits.h"

namespace spillway::libc {
namespace {

constexpr size_t kPrintedPiece = 4096;

void capitalise(std::string& text) {
  for (char& c : text) c = static_cast<char>(upperOf(c));
}

std::string digitsOfInteger(uint64_t magnitude, char letter) {
  if (letter == 'o') return fmt::format("{:o}", magnitude);
  if (letter == 'x') return fmt::format("{:x}", magnitude);
  if (letter == 'X') return fmt::format("{:X}", magnitude);
  return lowerOf(letter) == 'b' ? fmt::format("{:b}", magnitude) : fmt::format("{}", magnitude);
}

}  // namespace

int32_t Printer::run() {
  while (!format_.isAtEnd() && !hasFailed_) {
    put(format_.takePlainText());
    if (format_.beginConversion()) convert(readConversion());
    if (count_ > INT32_MAX) {
      call_.setError(Error::Overflow);
      hasFailed_ = true;
    }
  }
  sink_(pending_);
  return hasFailed_ ? -1 : static_cast<int32_t>(count_);
}

bool Printer::takeFlag(Conversion& conversion) {
  const char flag = format_.peek();
  if (flag == '-') conversion.isLeftAligned = true;
  if (flag == '#') conversion.isAlternative = true;
  if (flag == '0') conversion.padsWithZeros = true;
  if (flag == '+') conversion.plus = "+";
  if (flag == ' ' && conversion.plus.empty()) conversion.plus = " ";
  // The apostrophe groups thousands, which the "C" locale does not.
  return std::string_view("-#0+ '").find(flag) != std::string_view::npos && format_.accept(flag);
}

int64_t Printer::takeStar() { return signExtend(argument(Type::I32), 32); }

Printer::Conversion Printer::readConversion() {
  Conversion conversion;
  while (takeFlag(conversion)) continue;
  if (format_.accept('*')) {
    const int64_t width = takeStar();
    conversion.isLeftAligned |= width < 0;
    conversion.width = width < 0 ? -width : width;
  } else {
    conversion.width = format_.takeNumber().value_or(0);
  }
  if (format_.accept('.')) {
    const int64_t precision = format_.accept('*') ? takeStar() : static_cast<int64_t>(format_.takeNumber().value_or(0));
    if (precision >= 0) conversion.precision = precision;
  }
  conversion.length = format_.takeLength();
  conversion.letter = format_.take();
  return conversion;
}

void Printer::convert(const Conversion& conversion) {
  const char letter = conversion.letter;
  const auto isOneOf = [&](std::string_view letters) { return letters.find(letter) != std::string_view::npos; };
  if (format_.refuseIfLacking(conversion.length, letter)) return;
  if (isOneOf("diuoxXbB")) return put(conversion, integerField(conversion));
  if (isOneOf("aAeEfFgG")) return put(conversion, floatField(conversion));
  switch (letter) {
    case 'c':
      call_.narrowNextArgument(1);
      return put(conversion, {.body = std::string(1, static_cast<char>(argument(Type::I32)))});
    case 's':
      return put(conversion, stringField(conversion));
    case 'p':
      return put(conversion, pointerField(conversion));
    case 'm':
      return put(conversion, {.body = meaningOfError(call_.error())});
    case 'n':
      return call_.write(argument(Type::Ptr), sizeOfInteger(conversion.length), count_);
    case '%':
      return put("%");
    default:
      format_.complainOfUnknown();
      hasFailed_ = letter == '\0';
      if (!hasFailed_) put(format_.conversion());
  }
}

Printer::Field Printer::digitsField(const Conversion& conversion, std::string prefix, std::string digits) {
  const uint64_t least = conversion.precision.value_or(1);
  if (digits == "0") digits.clear();
  return {.prefix = std::move(prefix),
          .leadingZeros = least - std::min<uint64_t>(least, digits.size()),
          .body = std::move(digits),
          .takesZeros = !conversion.precision};
}

Printer::Field Printer::integerField(const Conversion& conversion) {
  const char letter = conversion.letter;
  const auto width = static_cast<unsigned>(8 * sizeOfInteger(conversion.length));
  call_.narrowNextArgument(width / 8);
  const uint64_t bits = zeroExtend(argument(width == 64 ? Type::I64 : Type::I32), width);
  if (letter == 'd' || letter == 'i') {
    const bool isNegative = signExtend(bits, width) < 0;
    const uint64_t magnitude = isNegative ? zeroExtend(0 - bits, width) : bits;
    return digitsField(conversion, std::string(isNegative ? "-" : conversion.plus), digitsOfInteger(magnitude, letter));
  }
  Field field = digitsField(conversion, "", digitsOfInteger(bits, letter));
  if (!conversion.isAlternative || letter == 'u') return field;
  if (letter == 'o') {
    field.leadingZeros = std::max<uint64_t>(field.leadingZeros, 1);
  } else if (bits != 0) {
    field.prefix = {'0', letter};
  }
  return field;
}

Printer::Field Printer::pointerField(const Conversion& conversion) {
  const Address pointer = argument(Type::Ptr);
  if (pointer == 0) return {.body = "(nil)"};
  return digitsField(conversion, std::string(conversion.plus) + "0x", digitsOfInteger(pointer, 'x'));
}

Printer::Field Printer::floatField(const Conversion& conversion) {
  const auto value = bitCast<double>(argument(Type::F64));
  const auto letter = static_cast<char>(lowerOf(conversion.letter));
  Field field = {.prefix = std::string(std::signbit(value) ? "-" : conversion.plus)};
  if (std::isfinite(value)) {
    FloatDigits text = digitsOfFloat(std::fabs(value), letter, conversion.precision, conversion.isAlternative);
    if (letter == 'a') field.prefix += "0x";
    field.body = std::move(text.digits);
    field.trailingZeros = text.zeros;
    field.suffix = std::move(text.exponent);
    field.takesZeros = true;
  } else {
    field.body = std::isnan(value) ? "nan" : "inf";
  }
  if (isUpper(conversion.letter)) {
    for (std::string* part : {&field.prefix, &field.body, &field.suffix}) capitalise(*part);
  }
  return field;
}

Printer::Field Printer::stringField(const Conversion& conversion) {
  const Address string = argument(Type::Ptr);
  const uint64_t most = conversion.precision.value_or(kNoLimit);
  if (string == 0) {
    constexpr std::string_view kNullString = "(null)";
    call_.complain(fmt::format("needs a string for {}, but is given null", inQuotes(format_.conversion())));
    return {.body = std::string(most < kNullString.size() ? "" : kNullString)};
  }
  Field field = {.body = call_.readString(string, most)};
  strings_.push_back({string, std::min<uint64_t>(field.body.size() + 1, most)});
  return field;
}

void Printer::put(const Conversion& conversion, const Field& field) {
  const uint64_t size =
      field.prefix.size() + field.leadingZeros + field.body.size() + field.trailingZeros + field.suffix.size();
  const uint64_t padding = conversion.width - std::min(conversion.width, size);
  const bool padsWithZeros = conversion.padsWithZeros && field.takesZeros && !conversion.isLeftAligned;
  if (!conversion.isLeftAligned && !padsWithZeros) repeat(' ', padding);
  put(field.prefix);
  repeat('0', field.leadingZeros + (padsWithZeros ? padding : 0));
  put(field.body);
  repeat('0', field.trailingZeros);
  put(field.suffix);
  if (conversion.isLeftAligned) repeat(' ', padding);
}

void Printer::put(std::string_view text) {
  if (call_.hasStopped()) return;
  if (count_ < room_) pending_ += text.substr(0, static_cast<size_t>(std::min<uint64_t>(text.size(), room_ - count_)));
  count_ += text.size();
  if (pending_.size() < kPrintedPiece) return;
  sink_(pending_);
  pending_.clear();
}

void Printer::repeat(char c, uint64_t count) {
  const uint64_t end = count_ + count;
  while (count_ < std::min(end, room_) && !call_.hasStopped())
    put(std::string(static_cast<size_t>(std::min<uint64_t>(end - count_, kPrintedPiece)), c));
  count_ = end;
}

}  // namespace spillway::libc
