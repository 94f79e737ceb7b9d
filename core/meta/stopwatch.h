#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/meta/ids.h"

namespace spillway {

struct StageTime {
  std::string_view stage;
  FunctionId function = kNo<FunctionId>;  // none for work on the whole program
  bool isShared = false;                  // it is an analysis or a tidying, which several stages call on
  uint32_t runs = 0;
  std::chrono::nanoseconds time{};
};

/// Shares out the time of a compilation among its stages. Each moment goes to just one, so they add up to the whole.
///
/// Nobody needs to be timing: what takes a pointer to one does nothing if that is null.
class Stopwatch {
 public:
  using Clock = std::function<std::chrono::nanoseconds()>;

  explicit Stopwatch(Clock clock) : clock_(std::move(clock)) {}

  /// Ends one stage by beginning the next. A stage's name must outlive the stopwatch.
  static void begin(Stopwatch* stopwatch, std::string_view stage, FunctionId function = kNo<FunctionId>) {
    if (stopwatch != nullptr) stopwatch->switchTo(stopwatch->count({stage, function}));
  }

  static void stop(Stopwatch* stopwatch) {
    if (stopwatch != nullptr) stopwatch->switchTo(kStopped);
  }

  /// While it lasts, the time is a shared stage's, and not that of the stage which has called on it.
  class Aside {
   public:
    Aside(Stopwatch* stopwatch, std::string_view stage)
        : stopwatch_(stopwatch), interrupted_(stopwatch != nullptr ? stopwatch->interrupt(stage) : kStopped) {}
    ~Aside() {
      if (stopwatch_ != nullptr) stopwatch_->switchTo(interrupted_);
    }
    Aside(const Aside&) = delete;
    Aside& operator=(const Aside&) = delete;

   private:
    Stopwatch* stopwatch_;
    size_t interrupted_;
  };

  /// One for each stage of each function, in the order in which they first began.
  const std::vector<StageTime>& times() const { return times_; }

 private:
  static constexpr size_t kStopped = SIZE_MAX;

  /// Counts one more run of a stage, and gives its place in `times_`.
  size_t count(const StageTime& stage);
  /// Gives the place of the stage that was running.
  size_t interrupt(std::string_view stage);
  void switchTo(size_t next);

  Clock clock_;
  std::vector<StageTime> times_;
  size_t running_ = kStopped;
  std::chrono::nanoseconds since_{};
};

}  // namespace spillway
