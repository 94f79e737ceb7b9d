#include "core/front/assembly/literals.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"
#include "core/front/assembly/extended_float.h"
#include "core/front/assembly/lexer.h"
#include "core/ir/literal.h"

namespace spillway::assembly {
namespace {

constexpr unsigned kNotADigit = 99;

unsigned valueOfDigit(char letter) {
  if (isDigit(letter)) return letter - '0';
  return isLetter(letter) ? asciiLower(letter) - 'a' + 10 : kNotADigit;
}

struct Digits {
  std::string_view text;
  unsigned base;
};

unsigned baseOfNasmLetter(char letter) {
  const std::string_view mark(&letter, 1);
  return isOneOf(mark, "h x")   ? 16
         : isOneOf(mark, "d t") ? 10
         : isOneOf(mark, "o q") ? 8
         : isOneOf(mark, "b y") ? 2
                                : 0;
}

/// Where both ends could give the base, as in `0bh`, the larger does.
Digits nasmDigits(std::string_view token) {
  if (token.starts_with('$')) return {token.substr(1), 16};
  const unsigned before = token.size() > 2 && token[0] == '0' ? baseOfNasmLetter(token[1]) : 0;
  const unsigned after = isDigit(token.back()) ? 0 : baseOfNasmLetter(token.back());
  if (before > after) return {token.substr(2), before};
  return after > 0 ? Digits{token.substr(0, token.size() - 1), after} : Digits{token, 10};
}

Digits gnuDigits(std::string_view token, Syntax syntax) {
  if (syntax == Syntax::Intel && asciiLower(token.back()) == 'h') return {token.substr(0, token.size() - 1), 16};
  if (token.size() < 2 || token[0] != '0') return {token, 10};
  if (asciiLower(token[1]) == 'x') return {token.substr(2), 16};
  return asciiLower(token[1]) == 'b' ? Digits{token.substr(2), 2} : Digits{token, 8};
}

Failure notANumber(std::string_view token, const Digits& digits) {
  if (isFloatToken(token))
    return {inQuotes(token) + " is not a whole number; a float is kept in memory as data, and loaded from there"};
  std::string message = inQuotes(token) + " is not a number";
  if (digits.base == 8 && std::all_of(token.begin(), token.end(), isDigit))
    return {message + "; a leading 0 makes it octal"};
  const std::string_view stem = token.substr(0, token.size() - (asciiLower(token.back()) == 'h' ? 1 : 0));
  const bool isHexadecimal = std::all_of(stem.begin(), stem.end(), [](char c) { return valueOfDigit(c) < 16; });
  return {isHexadecimal && digits.base != 2 ? message + "; write " + inQuotes("0x" + std::string(stem)) : message};
}

/// Gives false if it overflows.
bool appendDigit(WideNumber& number, unsigned base, unsigned digit) {
  for (uint8_t& byte : number) {
    digit += byte * base;
    byte = static_cast<uint8_t>(digit);
    digit >>= 8;
  }
  return digit == 0;
}

uint32_t takeDigits(std::string_view& text, unsigned base, size_t most) {
  uint32_t value = 0;
  for (; most > 0 && !text.empty() && valueOfDigit(text.front()) < base; --most, text.remove_prefix(1))
    value = value * base + valueOfDigit(text.front());
  return value;
}

/// The text starts after the backslash.
void takeEscape(std::string_view& text, std::string& bytes, Syntax syntax) {
  const bool isNasm = syntax == Syntax::Nasm;
  if (valueOfDigit(text.front()) < 8) return bytes.push_back(static_cast<char>(takeDigits(text, 8, 3)));
  const char letter = text.front();
  text.remove_prefix(1);
  if (asciiLower(letter) == 'x') return bytes.push_back(static_cast<char>(takeDigits(text, 16, isNasm ? 2 : SIZE_MAX)));
  if (isNasm && asciiLower(letter) == 'u') {
    const char32_t code = takeDigits(text, 16, letter == 'u' ? 4 : 8);
    return appendUtf8(bytes, code < 0xd800 || (code > 0xdfff && code <= 0x10ffff) ? code : kReplacementCharacter);
  }
  const size_t place = std::string_view(isNasm ? "bfnrtvae" : "bfnrtv").find(letter);
  bytes.push_back(place == std::string_view::npos ? letter : "\b\f\n\r\t\v\a\x1b"[place]);
}

}  // namespace

Result<WideNumber> wideIntegerIn(std::string_view token, Syntax syntax) {
  const Digits digits = syntax == Syntax::Nasm ? nasmDigits(token) : gnuDigits(token, syntax);
  if (digits.text.empty()) return notANumber(token, digits);
  WideNumber number{};
  for (const char letter : digits.text) {
    if (letter == '_' && syntax == Syntax::Nasm) continue;
    if (valueOfDigit(letter) >= digits.base) return notANumber(token, digits);
    if (!appendDigit(number, digits.base, valueOfDigit(letter))) return Failure{inQuotes(token) + " is too large"};
  }
  return number;
}

Result<int64_t> integerIn(std::string_view token, Syntax syntax) {
  const Result<WideNumber> wide = wideIntegerIn(token, syntax);
  if (!wide) return wide.failure();
  uint64_t bits = 0;
  for (size_t index = 0; index < wide->size(); ++index) {
    if (index < sizeof bits) bits |= uint64_t{(*wide)[index]} << (8 * index);
    if (index >= sizeof bits && (*wide)[index] != 0) return Failure{inQuotes(token) + " does not fit in 64 bits"};
  }
  return static_cast<int64_t>(bits);
}

bool isFloatToken(std::string_view token) {
  if (token.find('.') != std::string_view::npos) return true;
  if (token.size() > 1 && asciiLower(token[1]) == 'x') return token.find_first_of("pP") != std::string_view::npos;
  return token.find_first_of("eE") != std::string_view::npos && !token.starts_with('$') &&
         token.find_first_not_of("0123456789_eE+-") == std::string_view::npos && isDigit(token.back());
}

Result<WideNumber> floatIn(std::string_view text, unsigned bytes) {
  const bool isNegative = text.starts_with('-');
  std::string plain = lowered(text.substr(isNegative || text.starts_with('+') ? 1 : 0));
  if (plain == "infinity") plain = "inf";
  // The IR's literals have a digit on either side of a point.
  if (plain.starts_with('.')) plain.insert(0, "0");
  const size_t point = plain.find('.');
  const unsigned base = plain.starts_with("0x") ? 16 : 10;
  if (point != std::string::npos && valueOfDigit(plain[point + 1]) >= base) plain.insert(point + 1, "0");
  const Result<uint64_t> bits = parseLiteral(plain, bytes == 4 ? Type::F32 : Type::F64);
  if (!bits || plain.starts_with('-')) return Failure{inQuotes(text) + " is not a number"};
  WideNumber number{};
  if (bytes <= 8) {
    for (size_t index = 0; index < bytes; ++index) number[index] = static_cast<uint8_t>(*bits >> (8 * index));
  } else if (const std::optional<WideNumber> extended = extendedFloat(plain)) {
    number = *extended;
  } else {
    return Failure{inQuotes(text) + " has too many digits"};
  }
  if (isNegative) number[bytes - 1] |= 0x80;
  return number;
}

std::string bytesIn(std::string_view token, Syntax syntax) {
  const char quote = token.front();
  std::string_view text = token.substr(1);
  // GNU's character need not be closed.
  if (text.ends_with(quote) && !(syntax != Syntax::Nasm && (token == "''" || token == "'\\'"))) text.remove_suffix(1);
  const bool hasEscapes = syntax != Syntax::Nasm || quote == '`';
  std::string bytes;
  while (!text.empty()) {
    const char letter = text.front();
    text.remove_prefix(1);
    if (letter == '\\' && hasEscapes && !text.empty()) {
      takeEscape(text, bytes, syntax);
    } else {
      bytes.push_back(letter);
    }
  }
  return bytes;
}

}  // namespace spillway::assembly
