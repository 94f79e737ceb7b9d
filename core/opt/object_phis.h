#pragma once

#include "core/ssa/function.h"

namespace spillway::opt {

/// Replaces a phi of objects by phis of their fields, where the objects are mere values: each is filled in where it is
/// made, and afterwards only read. A result that is built anew on each round of a loop is the usual case.
///
/// Their allocations stay, and with the phi gone they do not escape.
void dissolveObjectPhis(ssa::Function& function);

}  // namespace spillway::opt
