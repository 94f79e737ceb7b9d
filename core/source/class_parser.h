#pragma once

#include "core/source/reader.h"

namespace spillway::source {

/// Reads a declaration, from after the word `class` to past its closing brace.
bool parseClass(Reader& reader, Classes& classes);

}  // namespace spillway::source
