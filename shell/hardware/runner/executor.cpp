#include "shell/hardware/runner/executor.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include <fmt/format.h>
#include <xmmintrin.h>

#include "core/runtime/runtime.h"
#include "shell/hardware/protocol.h"
#include "shell/hardware/runner/context_switch.h"
#include "shell/hardware/runner/repeater.h"

namespace spillway::hardware {
namespace {

using Clock = std::chrono::steady_clock;

/// Round to nearest, every exception masked, subnormals kept.
constexpr unsigned kDefaultMxcsr = 0x1f80;

/// Long enough that reading the clock does not count, and short enough that some batch goes uninterrupted.
constexpr double kBatchSeconds = 200e-6;

std::string describe(const Signal& signal) {
  switch (signal.number) {
    case SIGSEGV:
      return fmt::format("SIGSEGV: a stray access to {:#x}", signal.address);
    case SIGBUS:
      return fmt::format("SIGBUS: a stray access to {:#x}", signal.address);
    case SIGILL:
      return "SIGILL: an invalid instruction";
    case SIGFPE:
      return "SIGFPE: a division by zero, or one that overflows";
    case SIGSYS:
      return "SIGSYS: a system call, which the sandbox refused";
    default:
      return "SIGTRAP: a breakpoint";
  }
}

Outcome outcomeOf(const Signal& signal, uint64_t rip, const AddressSpace& memory) {
  if (signal.number == protocol::kStopSignal) return {.status = Status::TimedOut};
  if (signal.number == SIGSEGV && memory.isInGuardPage(signal.address)) {
    return Outcome::trapped(Trap::StackOverflow, rip);
  }
  Outcome fault = Outcome::fault(fmt::format("the CPU stopped at {:#x} with {}", rip, describe(signal)));
  fault.address = rip;
  return fault;
}

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Outcome executeFrom(guest::Registers registers, const guest::Launch& launch, AddressSpace& memory, bool isTraced) {
  Runtime runtime(launch, memory);
  _mm_setcsr(kDefaultMxcsr);
  while (true) {
    const GuestExit exit = resumeGuest(registers, isTraced);
    if (const Signal* signal = std::get_if<Signal>(&exit)) {
      return runtime.conclude(outcomeOf(*signal, registers.rip, memory));
    }
    if (auto outcome = runtime.serve(std::get<RuntimeEntry>(exit), registers, memory)) return std::move(*outcome);
  }
}

std::optional<double> timeBatch(const guest::Launch& launch, AddressSpace& memory, uint64_t calls) {
  const Clock::time_point start = Clock::now();
  if (executeFrom(prepareRepetition(launch, calls), launch, memory, false).status != Status::Returned)
    return std::nullopt;
  return secondsSince(start);
}

}  // namespace

Outcome execute(const guest::Launch& launch, AddressSpace& memory, bool isTraced) {
  return executeFrom(launch.registers, launch, memory, isTraced);
}

// Batches of the call alternate with batches of an empty one, so that both meet the same clock speed.
std::optional<Timing> timeCalls(const guest::Launch& launch, AddressSpace& memory, double budgetSeconds) {
  constexpr uint64_t kEmptyCalls = 50'000;
  guest::Launch empty = launch;
  empty.registers.rip = kEmptyFunction;

  double bestCall = std::numeric_limits<double>::infinity();
  double bestEmpty = bestCall;
  uint64_t calls = 0;
  uint64_t batchSize = 1;
  const Clock::time_point start = Clock::now();
  do {
    const std::optional<double> seconds = timeBatch(launch, memory, batchSize);
    const std::optional<double> emptySeconds = timeBatch(empty, memory, kEmptyCalls);
    if (!seconds || !emptySeconds) return std::nullopt;
    bestCall = std::min(bestCall, *seconds / static_cast<double>(batchSize));
    bestEmpty = std::min(bestEmpty, *emptySeconds / kEmptyCalls);
    calls += batchSize;
    if (*seconds < kBatchSeconds) batchSize *= 2;
  } while (secondsSince(start) < budgetSeconds);
  return Timing{std::max(bestCall - bestEmpty, 0.0) * 1e9, bestEmpty * 1e9, calls};
}

}  // namespace spillway::hardware
