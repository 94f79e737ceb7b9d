#pragma once

#include <cstdint>

namespace spillway::web {

/// Greater than any before it. No two texts share a revision, so what is kept for one is never taken for another's.
inline uint64_t freshRevision() {
  static uint64_t last = 0;
  return ++last;
}

}  // namespace spillway::web
