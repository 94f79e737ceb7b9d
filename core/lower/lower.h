#pragma once

#include "core/lir/lir.h"
#include "core/meta/options.h"
#include "core/ssa/function.h"

namespace spillway::lower {

/// Selects the machine instructions for a function.
lir::Function lower(const ssa::Function& function, const program::Program& program, const Options& options);

}  // namespace spillway::lower
