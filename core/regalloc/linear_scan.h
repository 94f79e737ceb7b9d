#pragma once

#include <span>

#include "core/regalloc/lifetimes.h"

namespace spillway::regalloc {

/// Cuts each value's life into pieces, and gives them registers. A piece on the stack is left without a location.
///
/// This is linear scan on SSA form with interval splitting, after Wimmer and Franz. A piece that has a register starts
/// at its value's definition or just before an instruction, since a move has to fill it. A piece on the stack can start
/// anywhere, since the store can come earlier.
void scanLinearly(const lir::Function& function, const Lifetimes& lifetimes, const Loops& loops,
                  std::span<const Reg> registers, Allocation& allocation);

}  // namespace spillway::regalloc
