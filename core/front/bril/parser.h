#pragma once

#include <string_view>

#include "core/base/diagnostic.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Reads as much as it can. Each instruction that it keeps has the parts that its operation takes.
Functions parse(std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::bril
