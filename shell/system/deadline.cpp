#include "shell/system/deadline.h"

#include <atomic>
#include <csignal>
#include <limits>

#include <sys/time.h>
#include <unistd.h>

#include "shell/system/processor_time.h"

namespace spillway::shell::deadline {
namespace {

constexpr int kTickMicroseconds = 100'000;
constexpr double kTickSeconds = kTickMicroseconds * 1e-6;

/// More than a tick itself costs, and less than the shortest turn that a busy machine gives.
constexpr double kIdleSeconds = 400e-6;

std::atomic<double> secondsLeft;
std::atomic<double> usedAtLastTick;

// Ticks do not queue up, so a suspension of any length costs one at most.
void onTick(int /*signal*/) {
  const double now = processorSeconds();
  const double used = now - usedAtLastTick.exchange(now);
  secondsLeft = secondsLeft - (used < kIdleSeconds ? kTickSeconds : used);
  if (secondsLeft < 0) _exit(kHungStatus);
}

}  // namespace

void watch() {
  lift();
  usedAtLastTick = processorSeconds();
  struct sigaction action = {};
  action.sa_handler = onTick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  const itimerval ticks = {{0, kTickMicroseconds}, {0, kTickMicroseconds}};
  setitimer(ITIMER_REAL, &ticks, nullptr);
}

void extend(double seconds) { secondsLeft = seconds; }

void lift() { extend(std::numeric_limits<double>::infinity()); }

}  // namespace spillway::shell::deadline
