#pragma once

#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Reads `func puts(s: ptr) -> i32` or `data stdout`, just after `extern`.
bool parseExtern(Reader& reader, Tree& tree);

}  // namespace spillway::sir
