#pragma once

#include <cstdint>
#include <vector>

#include "core/base/limits.h"
#include "core/stepper/machine.h"

namespace spillway::stepper {

struct CheckpointLimits {
  uint64_t firstInterval = 1U << 14;  // in fuel
  size_t count = 256;
  size_t bytes = 128 * size_t{limits::kMebibyte};
};

/// Copies of a machine at even intervals of its run. When they get too many or too large, every other one is dropped
/// and the interval doubles, so a run of any length is covered in bounded memory.
class Checkpoints {
 public:
  Checkpoints(const Machine& start, const CheckpointLimits& limits);

  /// The latest that is not after `step`.
  const Machine& before(uint64_t step) const;
  const Machine& last() const { return machines_.back(); }

  /// How much fuel a machine may spend before it should be offered again. Never 0.
  uint64_t fuelUntilDue(const Machine& machine) const;

  /// Keeps a copy if one is due.
  void offer(const Machine& machine);

  /// At most what the copies take, beyond the first.
  size_t bytes() const { return bytes_; }

 private:
  uint64_t due() const { return last().fuelSpent() + interval_; }
  void thinOut();

  CheckpointLimits limits_;
  uint64_t interval_;
  std::vector<Machine> machines_;
  size_t bytes_ = 0;
};

}  // namespace spillway::stepper
