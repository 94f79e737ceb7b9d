#include "core/meta/stopwatch.h"

namespace spillway {

// Functions are compiled one after the other, so the stages of the present one are the last.
size_t Stopwatch::count(const StageTime& stage) {
  size_t end = times_.size();
  while (end > 0 && times_[end - 1].function == stage.function && times_[end - 1].stage != stage.stage) --end;
  if (end == 0 || times_[end - 1].function != stage.function) {
    times_.push_back(stage);
    end = times_.size();
  }
  ++times_[end - 1].runs;
  return end - 1;
}

size_t Stopwatch::interrupt(std::string_view stage) {
  const size_t interrupted = running_;
  if (interrupted != kStopped) switchTo(count({stage, times_[interrupted].function, true}));
  return interrupted;
}

void Stopwatch::switchTo(size_t next) {
  const std::chrono::nanoseconds now = clock_();
  if (running_ != kStopped) times_[running_].time += now - since_;
  running_ = next;
  since_ = now;
}

}  // namespace spillway
