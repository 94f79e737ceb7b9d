#pragma once

#include <string_view>

#include "core/front/assembly/dialect.h"

namespace spillway::assembly {

/// Whether a text is assembly that this dialect could read. Plain lines such as `mov eax, 1` are of both.
bool looksLike(Dialect dialect, std::string_view text);

/// AT&T's or Intel's, by the text's directive or else by its looks.
Syntax syntaxOfGnu(std::string_view text);

}  // namespace spillway::assembly
