#pragma once

#include <string>
#include <vector>

#include "web/allocator/walk.h"

namespace spillway::web {

/// Linear scan's intervals at one moment, in rows and in its own lists.
struct Sweep {
  static Sweep of(const AllocatorWalk& walk);

  /// "a in rax, b in rcx", or nothing.
  std::string active;
  std::string inactive;
  std::string onStack;
  size_t unhandled = 0;

  /// One for each value, in the order in which they start.
  std::vector<std::vector<inspect::IntervalId>> rows;
  size_t litRow = 0;
};

}  // namespace spillway::web
