#include "web/editor/characters.h"

#include <algorithm>
#include <utility>

namespace spillway::web {
namespace {

constexpr size_t kLongestSequence = 4;

// The East Asian scripts and the emoji, which terminals and editors give two cells.
constexpr std::pair<char32_t, char32_t> kWideRanges[] = {
    {0x1100, 0x115f}, {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},   {0xf900, 0xfaff},   {0xfe30, 0xfe6f},
    {0xff00, 0xff60}, {0xffe0, 0xffe6}, {0x1f300, 0x1faff}, {0x20000, 0x3fffd},
};

bool isWide(char32_t code) {
  return std::any_of(std::begin(kWideRanges), std::end(kWideRanges),
                     [code](const auto& range) { return range.first <= code && code <= range.second; });
}

}  // namespace

size_t previousCharacter(std::string_view text, size_t offset) {
  for (size_t size = 2; size <= std::min(offset, kLongestSequence); ++size) {
    if (characterAt(text, offset - size).length == size) return offset - size;
  }
  return offset - 1;
}

size_t columnAfter(char32_t code, size_t column) {
  if (code == '\t') return column - column % kTabWidth + kTabWidth;
  return column + (code >= 0x80 && isWide(code) ? 2 : 1);
}

size_t widthInCells(std::string_view line) {
  size_t column = 0;
  for (size_t offset = 0; offset < line.size();) {
    const Character character = characterAt(line, offset);
    column = columnAfter(character.code, column);
    offset += character.length;
  }
  return column;
}

size_t offsetNearColumn(std::string_view line, float column) {
  size_t offset = 0;
  for (size_t left = 0; offset < line.size();) {
    const Character character = characterAt(line, offset);
    const size_t right = columnAfter(character.code, left);
    if (2 * column <= static_cast<float>(left + right)) break;
    left = right;
    offset += character.length;
  }
  return offset;
}

}  // namespace spillway::web
