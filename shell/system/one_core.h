#pragma once

#include <sched.h>

namespace spillway {

/// While it lives, this thread and the processes that it starts stay on one core. The cores of a shared host differ in
/// speed by half or more, for seconds at a time, so a contestant in another process must not get another. It needs
/// Linux.
class OnOneCore {
#ifdef __linux__
 public:
  OnOneCore() {
    sched_getaffinity(0, sizeof before_, &before_);
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
  }
  OnOneCore(const OnOneCore&) = delete;
  OnOneCore& operator=(const OnOneCore&) = delete;
  ~OnOneCore() { sched_setaffinity(0, sizeof before_, &before_); }

 private:
  cpu_set_t before_{};
#endif
};

}  // namespace spillway
