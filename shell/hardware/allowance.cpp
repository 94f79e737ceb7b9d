#include "shell/hardware/allowance.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>

#include "shell/system/descriptor.h"
#include "shell/system/processor_time.h"

namespace spillway::hardware {
namespace {

constexpr double kSecondsBetweenLooks = 0.05;

/// Where /proc does not tell sleep from waiting for a turn, a child is stuck that has had next to no processor time for
/// this long in all. It is counted in looks and not by the clock, which would go on through a suspension.
constexpr double kStallSeconds = 60;
constexpr double kLeastShareOfProcessor = 0.01;

bool isAsleep(pid_t process) {
  const Descriptor file(open(fmt::format("/proc/{}/stat", process).c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 64> start{};
  if (!file.isOpen() || read(file.number(), start.data(), start.size()) <= 0) return false;
  // The state follows the name, which is in parentheses.
  const std::string_view fields(start.data(), start.size());
  const size_t endOfName = fields.rfind(')');
  return endOfName != std::string_view::npos && fields.substr(endOfName).starts_with(") S");
}

}  // namespace

double Allowance::secondsToWait() const { return std::clamp(seconds_ - secondsUsed(), 0.0, kSecondsBetweenLooks); }

void Allowance::look(double idleSeconds) {
  const double before = std::exchange(used_, std::max(used_, processorSeconds(clock_) - start_));
  if (used_ - before >= kLeastShareOfProcessor * idleSeconds) return;
  (isAsleep(child_) ? slept_ : stalled_) += idleSeconds;
}

bool Allowance::isSpent() const { return secondsUsed() >= seconds_ || stalled_ >= kStallSeconds; }

}  // namespace spillway::hardware
