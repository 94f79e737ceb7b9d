#pragma once

#include "core/front/sir/reader.h"

namespace spillway::sir {

/// Reads a declaration, from after the word `class` to past its closing brace.
bool parseClass(Reader& reader, Classes& classes);

}  // namespace spillway::sir
