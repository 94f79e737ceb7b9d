#pragma once

#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// Finds how many locks each reachable block starts with, and checks that all paths agree, that `unlock` has one to
/// release and that `ret` holds none.
void checkLocking(Function& function, Problems& problems);

/// The number of locks held after a statement, given that before it.
constexpr uint32_t locksAfter(Op op, uint32_t before) {
  return before + (op == Op::Lock ? 1 : 0) - (op == Op::Unlock ? 1 : 0);
}

}  // namespace spillway::program
