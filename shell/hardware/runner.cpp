#include "shell/hardware/child.h"
#include "shell/hardware/hardware.h"

namespace spillway::hardware {

Runner::Runner(const std::string& program) : child_(std::make_unique<Child>(program)) {}

Runner::~Runner() = default;

Outcome Runner::run(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                    double timeoutSeconds, const std::atomic<bool>* stop) {
  if (auto failure = child_->prepare(image)) return std::move(*failure);
  if (auto failure = child_->send(launch, protocol::Mode::Run)) return std::move(*failure);
  return child_->receive(timeoutSeconds, stop).outcome;
}

double Runner::secondsOfLastRun() const { return child_->secondsOfLastRun(); }

Measurement Runner::measure(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                            double timeoutSeconds, double budgetSeconds, const std::atomic<bool>* stop) {
  Measurement measurement = {run(image, launch, timeoutSeconds, stop)};
  if (measurement.outcome.status != Status::Returned) return measurement;
  if (child_->prepare(image) || child_->send(launch, protocol::Mode::Time, budgetSeconds)) return measurement;
  measurement.timing = child_->receive(timeoutSeconds + budgetSeconds, stop).timing;
  return measurement;
}

}  // namespace spillway::hardware
