#pragma once

#include "core/regalloc/lifetimes.h"

namespace spillway::regalloc {

/// Gives each piece that has no register its value's slot, adding slots to the function as they are needed.
///
/// A value has one slot, of its own kind, for all of its life, so it needs storing only once. Values whose lives do not
/// overlap take turns in a slot. A phi and its inputs are the first to do so, since their edges then need no move.
/// A parameter that arrives on the stack stays where it is.
void assignSpillSlots(lir::Function& function, const Lifetimes& lifetimes, Grouped<lir::VReg, Piece>& pieces);

}  // namespace spillway::regalloc
