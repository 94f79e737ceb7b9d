#pragma once

#include <string>
#include <string_view>

#include "core/base/sources.h"

namespace spillway::course {

/// A text's options and claims alone, a line of IR each. It may have errors.
std::string demandsOf(std::string_view text, Language language);

/// Those and its code, with no comment or empty line. Key::ofGoal makes the same key of this as of the text.
std::string goalOf(std::string_view text, Language language);

/// The text with spaces in place of all but its `options`, claims and `exercise` lines, which no error elsewhere can
/// then hide.
std::string withDemandsAlone(std::string_view text, Language language);

}  // namespace spillway::course
