#pragma once

#include <ctime>

#include <sys/types.h>

namespace spillway::hardware {

/// The time that a child may still take. It is processor time, so that a busy machine or Ctrl-Z costs the child
/// nothing. But a child could sleep for ever on no processor time at all, so its sleep counts too.
class Allowance {
 public:
  /// `start` is the reading of the child's clock from which it counts.
  Allowance(pid_t child, clockid_t clock, double start, double seconds)
      : child_(child), clock_(clock), start_(start), seconds_(seconds) {}

  /// For how long to wait before the next look.
  double secondsToWait() const;
  /// Reads the child's clock, after a wait of `idleSeconds` in which it said nothing.
  void look(double idleSeconds);

  bool isSpent() const;
  double secondsUsed() const { return used_ + slept_; }

 private:
  pid_t child_;
  clockid_t clock_;
  double start_;
  double seconds_;
  double used_ = 0;
  double slept_ = 0;
  double stalled_ = 0;
};

}  // namespace spillway::hardware
