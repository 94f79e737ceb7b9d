#pragma once

#include "core/base/diagnostic.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Turns the older SSA form into the newer, once the blocks are connected. Each phi gets a shadow of its own to copy
/// from, and each block before it ends with an implied `set` of that shadow. False after an error.
bool replacePhis(Function& function, Diagnostics& diagnostics);

}  // namespace spillway::bril
