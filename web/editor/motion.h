#pragma once

#include <cstddef>
#include <string_view>

#include "web/editor/text_buffer.h"

namespace spillway::web {

enum class Motion { Left, Right, WordLeft, WordRight, LineStart, LineEnd, TextStart, TextEnd };

/// Where `motion` takes a caret that is at `offset`.
size_t destination(const TextBuffer& buffer, size_t offset, Motion motion);

/// The word, or the run of blanks or of punctuation, that a double click at `offset` selects.
TextRange wordAround(const TextBuffer& buffer, size_t offset);

/// With its newline.
TextRange lineAround(const TextBuffer& buffer, size_t offset);

std::string_view indentationOf(std::string_view line);

}  // namespace spillway::web
