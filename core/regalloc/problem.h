#pragma once

#include <span>

#include "core/regalloc/lifetimes.h"

namespace spillway::regalloc {

/// What either allocator is given. It answers with an Allocation's `pieces` and `spills`, and leaves each piece on the
/// stack without a location. A piece that has a register starts at its value's definition or just before an
/// instruction, since a move has to fill it. A piece on the stack can start anywhere, since the store can come earlier.
struct Problem {
  const lir::Function& function;
  const Lifetimes& lifetimes;
  const Loops& loops;
  std::span<const Reg> registers;  // in order of preference
  RegisterSet calleeSaved;
  IdMap<lir::VReg, Reg> granted;  // empty if nothing is requested

  Reg grantedTo(lir::VReg vreg) const { return granted.empty() ? Reg::None : granted[vreg]; }
};

}  // namespace spillway::regalloc
