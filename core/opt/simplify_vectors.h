#pragma once

#include "core/ssa/function.h"

namespace spillway::opt {

/// What `simplify` does, for an operation on vectors or masks.
ssa::ValueId simplifyVector(ssa::Function& function, ssa::ValueId value);

}  // namespace spillway::opt
