#pragma once

#include <optional>
#include <string_view>

#include "core/base/mistake.h"

namespace spillway::sir {

// These look for the one cause of all that is wrong with a text that did not parse.

/// What came along when it was copied: colour codes, Markdown's fences, line numbers, quoting, block comments.
std::optional<Mistake> findWrapping(std::string_view text);

/// That it is in another language altogether.
std::optional<Mistake> findOtherLanguage(std::string_view text);

/// Whether a line of it opens a function as we write one.
bool recognises(std::string_view text);

}  // namespace spillway::sir
