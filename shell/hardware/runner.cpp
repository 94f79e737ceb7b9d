#include "shell/hardware/child.h"
#include "shell/hardware/hardware.h"

namespace spillway::hardware {

Runner::Runner(const std::string& program) : child_(std::make_unique<Child>(program)) {}

Runner::~Runner() = default;

Outcome Runner::run(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                    double timeoutSeconds, const std::atomic<bool>* stop) {
  if (auto failure = child_->prepare(image)) return std::move(*failure);
  const protocol::Mode mode = listener_ ? protocol::Mode::Stream : protocol::Mode::Run;
  if (auto failure = child_->send(launch, mode)) return std::move(*failure);
  return child_->receive(timeoutSeconds, stop, &listener_);
}

double Runner::secondsOfLastRun() const { return child_->secondsOfLastRun(); }

double Runner::secondsClaimedForLastRun() const { return child_->secondsClaimedForLastRun(); }

}  // namespace spillway::hardware
