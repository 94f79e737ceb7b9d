#pragma once

#include <functional>

#include "core/emit/emit.h"
#include "core/lir/lir.h"
#include "core/object/locations.h"
#include "core/regalloc/allocation.h"

/// Writes a function's table of locations.
///
/// It runs the code on symbols: each definition makes a value, each move carries one, and each point of the trails
/// gives some to variables. What is equal on every path to a place is equal there. So it takes nothing on trust from
/// the optimiser or the allocator, and where it cannot tell, a variable is gone rather than wrong.
namespace spillway::locate {

/// A function that has kept its trails, and whose code has kept its provenance.
struct Compiled {
  const lir::Function& function;
  const regalloc::Allocation& allocation;
  const emit::FrameLayout& frame;
  const emit::Code& code;
  /// Whether a function that is inlined here has any code for a position, where it is compiled by itself.
  std::function<bool(FunctionId, PositionId)> hasCodeAlone;
};

object::Locations tabulate(const Compiled& compiled);

}  // namespace spillway::locate
