#pragma once

#include <cstdint>
#include <memory>

#include "core/runtime/guest.h"
#include "core/vm/image.h"

namespace spillway::shell {

/// What one round does. A batch of no calls is left out.
struct RoundPlan {
  uint32_t waitingCalls = 0;  // each of which waits for the one before
  uint32_t overlappingCalls = 1;
  bool warmsUp = false;  // by doing all of it twice

  bool operator==(const RoundPlan&) const = default;
};

/// The words of a round's result. All but the last count ticks of `rdtsc`, for a whole batch.
enum class Reading : uint8_t { Clock, Waiting, WaitingEmpty, Overlapping, OverlappingEmpty, LastResult };

/// The clock's batch is a chain of this many additions, which take a cycle each on every CPU.
constexpr uint32_t kClockCycles = 65'536;
constexpr uint32_t kEmptyCalls = 2048;

/// A call that times another. It is guest code like any other, so the runner needs to know nothing of timing.
struct Harness {
  std::shared_ptr<const guest::Image> image;
  guest::Launch launch;
};

/// Adds to an image the code that makes a launch's call in batches, and returns the readings.
Harness harnessFor(const guest::Image& image, const guest::Launch& launch, const CallLayout& call,
                   const RoundPlan& plan);

}  // namespace spillway::shell
