#include "shell/hardware/runner/executor.h"

#include <algorithm>
#include <chrono>
#include <limits>

#include <fmt/format.h>
#include <xmmintrin.h>

#include "core/vm/vm.h"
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

Outcome outcomeOf(const Signal& signal, uint64_t rip, const guest::Image& image) {
  if (signal.number == protocol::kStopSignal) return {.status = Status::TimedOut};
  if (signal.number == SIGSEGV && image.guardPage().contains(signal.address)) {
    return Outcome::trapped(Trap::StackOverflow, rip);
  }
  Outcome fault = Outcome::fault(fmt::format("the CPU stopped at {:#x} with {}", rip, describe(signal)));
  fault.address = rip;
  return fault;
}

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

Outcome runToEnd(vm::Vm& vm, guest::Registers registers, const Job& job, bool isTraced) {
  // The interpreter looks for a request to stop after this many statements.
  constexpr uint64_t kSlice = 100'000;
  std::optional<Outcome> outcome;
  while (!outcome) {
    if (vm.isInterpreting()) {
      outcome = hasBeenAskedToStop() ? vm.conclude({.status = Status::TimedOut}, job.memory)
                                     : vm.interpret(kSlice, registers, job.memory);
    } else if (const GuestExit exit = resumeGuest(registers, isTraced); std::holds_alternative<Signal>(exit)) {
      outcome = vm.conclude(outcomeOf(std::get<Signal>(exit), registers.rip, *job.image), job.memory);
    } else {
      outcome = vm.serve(std::get<RuntimeEntry>(exit), registers, job.memory);
    }
  }
  return std::move(*outcome);
}

Outcome executeFrom(const guest::Registers& registers, const Job& job, bool isTraced) {
  vm::Vm vm(job.image, job.launch, job.memory);
  _mm_setcsr(kDefaultMxcsr);
  Outcome outcome = runToEnd(vm, registers, job, isTraced);
  job.memory.noteHeapUse(vm.heap().collections() > 0 ? UINT64_MAX : Heap::tlabTop(job.memory) - vm.heap().start());
  return outcome;
}

std::optional<double> timeBatch(const Job& job, uint64_t calls) {
  const Clock::time_point start = Clock::now();
  if (executeFrom(prepareRepetition(job.launch, calls), job, false).status != Status::Returned) return std::nullopt;
  return secondsSince(start);
}

}  // namespace

Outcome execute(const Job& job, bool isTraced) { return executeFrom(job.launch.registers, job, isTraced); }

// Batches of the call alternate with batches of an empty one, so that both meet the same clock speed.
std::optional<Timing> timeCalls(const Job& job, double budgetSeconds) {
  constexpr uint64_t kEmptyCalls = 50'000;
  guest::Launch empty = job.launch;
  empty.registers.rip = emptyFunctionIn(job.image->layout);

  double bestCall = std::numeric_limits<double>::infinity();
  double bestEmpty = bestCall;
  uint64_t calls = 0;
  uint64_t batchSize = 1;
  const Clock::time_point start = Clock::now();
  do {
    const std::optional<double> seconds = timeBatch(job, batchSize);
    const std::optional<double> emptySeconds = timeBatch({job.image, empty, job.memory}, kEmptyCalls);
    if (!seconds || !emptySeconds) return std::nullopt;
    bestCall = std::min(bestCall, *seconds / static_cast<double>(batchSize));
    bestEmpty = std::min(bestEmpty, *emptySeconds / kEmptyCalls);
    calls += batchSize;
    if (*seconds < kBatchSeconds) batchSize *= 2;
  } while (secondsSince(start) < budgetSeconds);
  return Timing{std::max(bestCall - bestEmpty, 0.0) * 1e9, bestEmpty * 1e9, calls};
}

}  // namespace spillway::hardware
