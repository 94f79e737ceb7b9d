#pragma once

#include <cstddef>
#include <optional>

#include "web/reference/help.h"
#include "web/source/completion.h"

/// What the editor offers in the file that is shown, whatever its language.
namespace spillway::web {

/// The words that fit at the caret, and start as the one there does.
Completions completionsAt(const Document& document, size_t caret);

/// On the word at a character of a line, which counts from 0.
std::optional<Help> helpOnSource(const Document& document, size_t line, size_t offsetInLine);

}  // namespace spillway::web
