// What Bril's print and alloc become.

#include <cmath>
#include <string>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/ir/character_literal.h"
#include "core/libc/binding.h"
#include "core/libc/float_digits.h"
#include "core/libc/streams.h"

namespace spillway::libc {
namespace {

constexpr size_t kBrilDecimals = 17;

/// JavaScript rounds a half up, where printf rounds it to even. So this starts from all of a number's digits.
void roundHalfUp(std::string& digits) {
  const size_t end = digits.find('.') + 1 + kBrilDecimals;
  bool carries = digits[end] >= '5';
  digits.resize(end);
  for (auto digit = digits.rbegin(); carries && digit != digits.rend(); ++digit) {
    if (*digit == '.') continue;
    carries = *digit == '9';
    *digit = carries ? '0' : static_cast<char>(*digit + 1);
  }
}

std::string brilFloatText(double value) {
  // brili asks whether |log10 x| < 10, and its logarithm is rounded.
  constexpr double kLeastFixed = 1.0000000000000021e-10;
  constexpr double kGreatestFixed = 9999999999.999979;
  constexpr uint64_t kAllFixedDigits = 90;
  constexpr uint64_t kAllDigits = 766;

  if (std::isnan(value)) return "NaN";
  const std::string sign = std::signbit(value) ? "-" : "";
  const double magnitude = std::fabs(value);
  if (std::isinf(value)) return sign + "Infinity";
  const bool isFixed = magnitude == 0 || (magnitude >= kLeastFixed && magnitude <= kGreatestFixed);
  FloatDigits text = digitsOfFloat(magnitude, isFixed ? 'f' : 'e', isFixed ? kAllFixedDigits : kAllDigits, false);
  roundHalfUp(text.digits);
  if (isFixed) return sign + text.digits;
  const auto digits = static_cast<int64_t>(*numberIn(std::string_view(text.exponent).substr(2)));
  int64_t power = text.exponent[1] == '-' ? -digits : digits;
  // All its nines have been rounded up.
  if (text.digits[0] == '0') {
    text.digits[0] = '1';
    ++power;
  }
  return fmt::format("{}{}e{:+}", sign, text.digits, power);
}

// A '?' stands for a type that only the run knows. Its letter is then passed as an int, and its bits as a long.
void appendBrilValue(std::string& line, Call& call, char letter) {
  const auto next = [&](Type type) { return call.argumentFor(std::string_view(&letter, 1), type); };
  const bool isTagged = letter == '?';
  const char type = isTagged ? static_cast<char>(next(Type::I32)) : letter;
  const auto bitsOf = [&](Type own) { return zeroExtend(next(isTagged ? Type::I64 : own), widthOf(own)); };
  if (type == 'i') {
    line += std::to_string(static_cast<int64_t>(bitsOf(Type::I64)));
  } else if (type == 'b') {
    line += bitsOf(Type::I32) != 0 ? "true" : "false";
  } else if (type == 'f') {
    line += brilFloatText(bitCast<double>(bitsOf(Type::F64)));
  } else if (type == 'c') {
    const uint64_t code = bitsOf(Type::I32);
    appendUtf8(line, isCodePoint(code) ? static_cast<char32_t>(code) : kReplacementCharacter);
  } else {
    // Bril leaves this open. brili's words are also the same on every engine, which no address is.
    bitsOf(Type::Ptr);
    line += "[object Object]";
  }
}

void brilPrint(Call& call, Address types) {
  const std::string letters = call.readString(types, limits::kParameters);
  std::string line;
  for (size_t i = 0; i < letters.size(); ++i) {
    if (i > 0) line += ' ';
    appendBrilValue(line, call, letters[i]);
  }
  if (!call.hasStopped()) printTo(call, Stream::Out, line + '\n');
}

Address brilAlloc(Call& call, int64_t count, uint64_t size) {
  uint64_t bytes = 0;
  const bool overflows = __builtin_mul_overflow(static_cast<uint64_t>(count), size, &bytes);
  const Address block = call.allocate(overflows ? kNoLimit : bytes);
  if (block == 0) {
    call.trap(Trap::OutOfMemory, fmt::format("there is no room for {} more cells within the limit of {} MiB", count,
                                             limits::kMallocBytes / limits::kMebibyte));
  }
  return block;
}

constexpr Binding kBrilBindings[] = {bind<brilPrint>("__bril_print"), bind<brilAlloc>("__bril_alloc")};

}  // namespace

std::span<const Binding> brilBindings() { return kBrilBindings; }

}  // namespace spillway::libc
