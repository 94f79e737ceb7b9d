#pragma once

#include <algorithm>
#include <ctime>
#include <limits>

namespace spillway::bench {

inline double secondsOn(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// The best of several timings, which is the one that the machine's other work has disturbed the least. They are of
/// CPU time, the kernel's included, so that waiting for a core does not count.
class BestTime {
 public:
  /// `clock` is that of the thread or process that does the work.
  template <class Work>
  void time(Work work, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    const double start = secondsOn(clock);
    work();
    add(secondsOn(clock) - start);
  }

  void add(double seconds) { seconds_ = std::min(seconds_, seconds); }
  double seconds() const { return seconds_; }

 private:
  double seconds_ = std::numeric_limits<double>::infinity();
};

}  // namespace spillway::bench
