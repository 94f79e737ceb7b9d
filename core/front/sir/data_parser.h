#pragma once

#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Reads an item of `data` or `const`, from its keyword on. One that is broken is still added, if it has a name.
bool parseData(Reader& reader, Tree& tree);

}  // namespace spillway::sir
