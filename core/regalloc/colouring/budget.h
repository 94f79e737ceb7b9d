#pragma once

#include <cstdint>

#include "core/regalloc/record/record.h"

namespace spillway::regalloc {

/// Counts the visits to edges, which is where all of colouring's time goes.
class Budget {
 public:
  void spend(size_t visits) { spent_ += visits; }
  bool isSpent() const { return spent_ > kMostEdgeVisits; }

 private:
  uint64_t spent_ = 0;
};

}  // namespace spillway::regalloc
