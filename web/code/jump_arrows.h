#pragma once

#include <cstdint>
#include <vector>

#include "core/inspect/code/report.h"

namespace spillway::web {

/// The arrows beside a function's listing. All jumps to one instruction share a line, and shorter lines are further in.
struct JumpArrows {
  /// Any more would crowd out the code, so the longest lines share the last.
  static constexpr uint32_t kMostLanes = 5;

  struct Line {
    uint32_t target;
    uint32_t first;  // of the instructions that it runs past
    uint32_t last;
    uint32_t lane = 0;
  };

  static JumpArrows of(const inspect::FunctionReport& function);
  /// There must be a jump to it.
  const Line& lineTo(uint32_t target) const;

  std::vector<Line> lines;  // in the order of their targets
  uint32_t laneCount = 0;
};

}  // namespace spillway::web
