#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "core/engines/run.h"

namespace spillway::web {

using Clock = std::chrono::steady_clock;

/// When work that starts now must give way to the browser.
inline Clock::time_point endOfSlice() { return Clock::now() + std::chrono::milliseconds(8); }

/// A run that takes its time in slices. Only those count towards its limit, so a hidden tab does not time out.
class SlicedRun {
 public:
  /// Its limit is less by the seconds that are used already.
  SlicedRun(Engine engine, std::shared_ptr<const Compilation> compilation, const Call& call, double secondsUsed = 0);

  /// Always makes some progress, even past the deadline.
  std::optional<Outcome> advanceUntil(Clock::time_point deadline);
  double seconds() const { return spent_.count(); }

 private:
  std::unique_ptr<Run> run_;
  double limit_;
  std::chrono::duration<double> spent_{};
};

}  // namespace spillway::web
