#pragma once

#include <ctime>

namespace spillway {

/// The processor time that this thread, or another clock's owner, has had. Limits are kept by it, since neither a busy
/// machine nor Ctrl-Z makes it run on. It is 0 if the owner has gone.
inline double processorSeconds(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace spillway
