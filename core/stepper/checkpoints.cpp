#include "core/stepper/checkpoints.h"

#include <algorithm>

namespace spillway::stepper {

Checkpoints::Checkpoints(const Machine& start, const CheckpointLimits& limits)
    : limits_(limits), interval_(limits.firstInterval), machines_{start} {}

const Machine& Checkpoints::before(uint64_t step) const {
  const auto isNotAfter = [&](const Machine& machine) { return machine.steps() <= step; };
  return *std::prev(std::partition_point(machines_.begin(), machines_.end(), isNotAfter));
}

uint64_t Checkpoints::fuelUntilDue(const Machine& machine) const {
  return machine.fuelSpent() < due() ? due() - machine.fuelSpent() : 1;
}

void Checkpoints::offer(const Machine& machine) {
  if (machine.fuelSpent() < due() || machine.outcome()) return;
  bytes_ += machine.bytesBeyond(last());
  machines_.push_back(machine);
  if (machines_.size() > limits_.count || bytes_ > limits_.bytes) thinOut();
}

void Checkpoints::thinOut() {
  const size_t kept = (machines_.size() + 1) / 2;
  bytes_ = 0;
  for (size_t i = 1; i < kept; ++i) {
    machines_[i] = std::move(machines_[2 * i]);
    bytes_ += machines_[i].bytesBeyond(machines_[i - 1]);
  }
  machines_.erase(machines_.begin() + static_cast<ptrdiff_t>(kept), machines_.end());
  interval_ *= 2;
  if (bytes_ > limits_.bytes) thinOut();
}

}  // namespace spillway::stepper
