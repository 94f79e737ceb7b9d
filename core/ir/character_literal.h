#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A character of Unicode, as Bril writes one: itself between single quotes, or one of \0 \a \b \t \n \v \f \r.
namespace spillway {

/// Whether it is a character's number. The halves of UTF-16's pairs are none.
constexpr bool isCodePoint(uint64_t number) { return number < 0xd800 || (number > 0xdfff && number <= 0x10'ffff); }

/// With its quotes.
std::string characterLiteral(char32_t code);

/// Reads such a literal, or one character that stands bare.
std::optional<char32_t> parseCharacter(std::string_view text);

}  // namespace spillway
