#pragma once

#include <cstdint>

// The characters of the "C" locale. Each of these takes any int.
namespace spillway::libc {

constexpr bool isDigit(int c) { return c >= '0' && c <= '9'; }
constexpr bool isUpper(int c) { return c >= 'A' && c <= 'Z'; }
constexpr bool isLower(int c) { return c >= 'a' && c <= 'z'; }
constexpr bool isSpace(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr int lowerOf(int c) { return isUpper(c) ? c - 'A' + 'a' : c; }
constexpr int upperOf(int c) { return isLower(c) ? c - 'a' + 'A' : c; }

constexpr int kGreatestBase = 36;

/// kGreatestBase for what is a digit in none.
constexpr int valueOfDigit(int c) {
  if (isDigit(c)) return c - '0';
  return isLower(lowerOf(c)) ? lowerOf(c) - 'a' + 10 : kGreatestBase;
}

}  // namespace spillway::libc
