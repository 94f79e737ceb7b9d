#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/utf8.h"

namespace spillway {

/// Any bytes at all, as they can stand in an attribute or the text of XML or HTML.
std::string escapedForMarkup(std::string_view text);

/// The character of the `&lt;`, `&#60;` or `&#x3C;` that a text starts with, and the length of that. Of HTML's names it
/// knows XML's five and those of spaces.
std::optional<Character> firstEntity(std::string_view text);

}  // namespace spillway
