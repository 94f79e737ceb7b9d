#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace spillway {

constexpr char32_t kReplacementCharacter = 0xfffd;

struct Character {
  char32_t code;
  uint32_t length;
};

/// The character that a non-empty text starts with. A byte that is not UTF-8 reads as one replacement character.
Character firstCharacter(std::string_view text);

/// Where the character starts that has this byte in it.
size_t startOfCharacter(std::string_view text, size_t offset);

void appendUtf8(std::string& text, char32_t code);

bool isValidUtf8(std::string_view text);

size_t countCharacters(std::string_view text);

/// The cells that it takes in a monospaced grid: two for East Asian letters and emoji, and none for a combining accent.
size_t cellsOf(char32_t code);
size_t cellsOf(std::string_view text);

/// Whether it has a letter of a script that runs from right to left.
bool hasRightToLeft(std::string_view text);

/// A file's bytes as UTF-8, without a byte order mark or soft line breaks. UTF-16 is known by its mark.
std::string decodeText(std::string bytes);

/// The text with everything replaced that could drive a terminal or break a JSON or XML file: control characters other
/// than tabs and newlines, and bytes that are not UTF-8.
std::string printable(std::string_view text);

constexpr char asciiLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return asciiLower(x) == asciiLower(y); });
}

}  // namespace spillway
