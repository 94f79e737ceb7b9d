#pragma once

#include "core/ssa/function.h"

namespace spillway::opt {

/// Simplifies one instruction, whose operands have been simplified already. It gives a value that can take the
/// instruction's place; or else the instruction itself, which it may have rewritten into a plainer form.
ssa::ValueId simplify(ssa::Function& function, ssa::ValueId value);

}  // namespace spillway::opt
