#pragma once

#include "core/base/diagnostic.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Finds each label's block, each block's successors, and the blocks that can be reached. False after an error.
bool connectBlocks(Function& function, Diagnostics& diagnostics);

}  // namespace spillway::bril
