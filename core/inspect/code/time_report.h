#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "core/meta/stopwatch.h"

namespace spillway::inspect {

/// What a compilation's stages took. Each list is in the order in which they ran.
struct TimeReport {
  std::vector<StageTime> stages;
  std::vector<StageTime> shared;  // no part of the times of the stages that called on them
  std::chrono::nanoseconds total{};
};

/// For one function's own stages, or for all that was done, with each stage summed over the functions.
TimeReport reportOnTimes(const Stopwatch& stopwatch, std::optional<FunctionId> only = std::nullopt);

}  // namespace spillway::inspect
