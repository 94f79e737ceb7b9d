#include "core/front/bril/literals.h"

#include <cmath>
#include <optional>
#include <string>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/text.h"
#include "core/front/bril/extensions.h"
#include "core/ir/character_literal.h"

namespace spillway::bril {
namespace {

std::optional<double> realIn(std::string_view number) {
  if (number.starts_with('+')) number.remove_prefix(1);
  double value = 0;
  const char* const end = number.data() + number.size();
  const auto parsed = fast_float::from_chars(number.data(), end, value);
  return parsed.ptr == end ? std::optional(value) : std::nullopt;
}

bool isWholeNumber(std::string_view number) { return number.find_first_of(".eE") == std::string_view::npos; }

std::optional<uint64_t> integerIn(std::string_view number) {
  const bool isNegative = number.starts_with('-');
  const std::optional<uint64_t> magnitude = numberIn(withoutLeading(number, "+-"));
  if (!magnitude || *magnitude > uint64_t{INT64_MAX} + (isNegative ? 1 : 0)) return std::nullopt;
  return isNegative ? 0 - *magnitude : *magnitude;
}

std::optional<uint64_t> floorOf(double real) {
  constexpr double kLimit = 0x1p63;
  if (real < -kLimit || real >= kLimit) return std::nullopt;
  return static_cast<uint64_t>(static_cast<int64_t>(std::floor(real)));
}

bool readNumber(const Token& literal, Instruction& constant, Diagnostics& diagnostics) {
  const std::optional<double> real = realIn(literal.text);
  if (!real) {
    diagnostics.error(literal.span, inQuotes(literal.text) + " is not a number",
                      "Bril's are decimal, like -7 or 1.5e3");
    return false;
  }
  const bool isWhole = isWholeNumber(literal.text);
  if (constant.statedType == ValueType::Float) {
    constant.literalType = ValueType::Float;
    // An integer has no negative zero.
    constant.literalBits = isWhole && *real == 0 ? 0 : bitCast<uint64_t>(*real);
    return true;
  }
  const std::optional<uint64_t> bits = isWhole ? integerIn(literal.text) : floorOf(*real);
  if (!bits) {
    diagnostics.error(literal.span, fmt::format("{} does not fit an int, which goes from {} to {}",
                                                inQuotes(literal.text), INT64_MIN, INT64_MAX));
    return false;
  }
  if (*real != std::floor(*real)) {
    diagnostics.warn(literal.span, fmt::format("{} is rounded down to the int {}; state the type float to keep it",
                                               inQuotes(literal.text), static_cast<int64_t>(*bits)));
  }
  constant.literalBits = *bits;
  return true;
}

}  // namespace

bool readLiteral(const Token& literal, Instruction& constant, Diagnostics& diagnostics) {
  if (literal.kind == TokenKind::Number) return readNumber(literal, constant, diagnostics);
  if (literal.text == "true" || literal.text == "false") {
    constant.literalType = ValueType::Bool;
    constant.literalBits = literal.text == "true" ? 1 : 0;
    return true;
  }
  if (literal.kind == TokenKind::Character) {
    const std::optional<char32_t> code = parseCharacter(literal.text);
    if (!code) diagnostics.error(literal.span, R"(a char is one character, or one of \0 \a \b \t \n \v \f \r)");
    constant.literalType = ValueType::Char;
    constant.literalBits = code.value_or(0);
    return code.has_value();
  }
  if (const std::optional<std::string> refusal = refusalOf(literal.text, Usage::Literal)) {
    diagnostics.error(literal.span, *refusal);
  } else {
    diagnostics.error(literal.span, "'const' needs a literal, such as 7, 1.5, true or 'a'",
                      literal.kind == TokenKind::Name ? "'id' copies a variable" : "");
  }
  return false;
}

}  // namespace spillway::bril
