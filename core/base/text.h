#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

/// Taking a text apart. What comes back is a view of what went in.
namespace spillway {

/// Without the spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

constexpr std::string_view withoutLeading(std::string_view text, std::string_view characters) {
  return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Takes a line off the front, with its LF, CR LF or CR, and gives it without.
std::string_view takeLine(std::string_view& text);

/// A line end at the very end starts no further line, so an empty text has none.
std::vector<std::string_view> linesOf(std::string_view text);

/// Only digits will do, and a number that fits.
std::optional<uint64_t> numberIn(std::string_view digits, int base = 10);

}  // namespace spillway
