#pragma once

#include <cstddef>
#include <string_view>

#include "core/base/utf8.h"

/// How UTF-8 text falls into characters, and characters into the cells of a monospaced grid.
namespace spillway::web {

constexpr size_t kTabWidth = 4;

/// A byte that is not UTF-8 reads as one replacement character, so any bytes can be edited.
inline Character characterAt(std::string_view text, size_t offset) { return firstCharacter(text.substr(offset)); }
size_t previousCharacter(std::string_view text, size_t offset);

/// The column that follows `code` when it is drawn at `column`.
size_t columnAfter(char32_t code, size_t column);
size_t widthInCells(std::string_view line);

/// The boundary between characters that is nearest to `column`.
size_t offsetNearColumn(std::string_view line, float column);

}  // namespace spillway::web
