#pragma once

#include "core/regalloc/lifetimes.h"

namespace spillway::regalloc {

struct RegisterFile {
  std::span<const Reg> allocatable;
  RegisterSet calleeSaved;
};

/// Completes an allocation whose pieces are placed: each operand's location, and the moves that connect the pieces,
/// within blocks, along edges, and to and from fixed and tied operands.
void resolve(lir::Function& function, const Lifetimes& lifetimes, const Loops& loops, RegisterFile registers,
             Allocation& allocation);

}  // namespace spillway::regalloc
