#pragma once

#include <string>
#include <string_view>

#include "core/base/utf8.h"

namespace spillway {

/// Any bytes at all, as they can stand in an attribute or the text of XML or HTML.
inline std::string escapedForMarkup(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    const bool isSpecial = std::string_view("<>&\"\n\t").find(character) != std::string_view::npos;
    escaped += isSpecial ? "&#" + std::to_string(character) + ";" : std::string(1, character);
  }
  return escaped;
}

}  // namespace spillway
