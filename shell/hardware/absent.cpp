// What stands in for the hardware engine where it is not built: every run is skipped, with the reason.

#include "shell/hardware/hardware.h"
#include "shell/hardware/lockstep.h"

namespace spillway::hardware {
namespace {

#if defined(__linux__) && defined(__x86_64__)
constexpr const char* kReason = "this build was configured with SPILLWAY_HARDWARE=OFF";
#else
constexpr const char* kReason = "this machine is not x86-64 Linux";
#endif

}  // namespace

class Child {};

std::string cpuName() { return "this CPU"; }

std::optional<std::string> whyUnavailable(Cpu) { return kReason; }

double ticksPerSecond() { return 1; }

Runner::Runner(const std::string&) {}

Runner::~Runner() = default;

Outcome Runner::run(const std::shared_ptr<const guest::Image>&, const guest::Launch&, double,
                    const std::atomic<bool>*) {
  return Outcome::skipped(kReason);
}

double Runner::secondsOfLastRun() const { return 0; }

double Runner::secondsClaimedForLastRun() const { return 0; }

Lockstep::Lockstep() = default;

Lockstep::~Lockstep() = default;

Comparison Lockstep::verify(const std::shared_ptr<const guest::Image>&, const guest::Launch&, stepper::Machine&&,
                            double) {
  return {Comparison::Verdict::Skipped, 0, kReason};
}

}  // namespace spillway::hardware
