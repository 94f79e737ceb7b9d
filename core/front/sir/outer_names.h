#pragma once

#include "core/front/sir/globals.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// The parser takes every name among operands for a variable. This finds those that are something else: what `addr`
/// names outside the function, and, unless the function assigns them, `NaN`, `Point.x` and `unset`. It also finds what
/// each call calls, and makes a slot of each result that is a struct.
void resolveOuterNames(Function& function, const Tree& tree, Globals& globals, Diagnostics& diagnostics);

}  // namespace spillway::sir
