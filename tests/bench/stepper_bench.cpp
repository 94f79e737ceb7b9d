#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>

#include <benchmark/benchmark.h>

#include "core/base/check.h"
#include "core/engines/run.h"
#include "core/front/compile.h"
#include "core/stepper/timeline.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/lockstep.h"

namespace spillway {
namespace {

using Arguments = std::vector<std::string>;

constexpr uint64_t kLongRun = 10'000'000;
constexpr double kAmpleLockstepSeconds = 60;

const Compilation& programs() {
  static const auto kCompilation = [] {
    std::ifstream file(SPILLWAY_SOURCE_DIR "/tests/bench/stepper.sir");
    return front::compile({std::istreambuf_iterator<char>(file), {}});
  }();
  require(kCompilation->ok(), "the stepper's benchmarks do not compile");
  return *kCompilation;
}

guest::Launch launch(std::string_view function, const Arguments& arguments) {
  return launchOf(programs(), *parseCall(programs(), function, arguments));
}

benchmark::Counter rateOf(uint64_t count) { return {static_cast<double>(count), benchmark::Counter::kIsRate}; }

void stepperSpeed(benchmark::State& state, std::string_view function, const Arguments& arguments) {
  const guest::Launch call = launch(function, arguments);
  uint64_t steps = 0;
  for ([[maybe_unused]] auto iteration : state) {
    stepper::Machine machine(programs().image(), call);
    machine.run(UINT64_MAX);
    require(machine.outcome()->status == Status::Returned, "a benchmark's call did not return");
    steps += machine.steps();
  }
  state.counters["instructions"] = rateOf(steps);
}

/// The time is that of an average seek, in a run of ten million steps that has been seen once.
void timelineSeek(benchmark::State& state, std::string_view function, const Arguments& arguments) {
  using Clock = std::chrono::steady_clock;
  stepper::Timeline timeline(programs().image(), launch(function, arguments));
  std::chrono::duration<double, std::milli> slowest{};
  size_t mostBytes = 0;
  timeline.seek(kLongRun);
  while (!timeline.work(1000)) mostBytes = std::max(mostBytes, timeline.checkpointBytes());
  require(timeline.now().steps() == kLongRun, "a benchmark's run is too short");

  std::mt19937 random(1);
  for ([[maybe_unused]] auto iteration : state) {
    const Clock::time_point start = Clock::now();
    timeline.seek(random() % kLongRun);
    timeline.work(UINT64_MAX);
    slowest = std::max<decltype(slowest)>(slowest, Clock::now() - start);
  }
  state.counters["slowest_ms"] = slowest.count();
  state.counters["checkpoint_MiB"] = static_cast<double>(mostBytes) / limits::kMebibyte;
}

void stepperTinyRun(benchmark::State& state) {
  const guest::Launch call = launch("fib", {"1"});
  for ([[maybe_unused]] auto iteration : state) {
    stepper::Machine machine(programs().image(), call);
    machine.run(UINT64_MAX);
    benchmark::DoNotOptimize(machine.outcome()->value);
  }
}

void hardwareTinyRun(benchmark::State& state) {
  const guest::Launch call = launch("fib", {"1"});
  hardware::Runner runner;
  for ([[maybe_unused]] auto iteration : state) {
    const Outcome outcome = runner.run(programs().image(), call, kAmpleLockstepSeconds);
    if (outcome.status != Status::Returned) return state.SkipWithError(outcome.message.c_str());
  }
}

void lockstepSpeed(benchmark::State& state) {
  const guest::Launch call = launch("fib", {"12"});
  hardware::Lockstep lockstep;
  uint64_t steps = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const hardware::Comparison comparison = lockstep.verify(programs().image(), call, kAmpleLockstepSeconds);
    if (comparison.verdict != hardware::Comparison::Verdict::Agreed)
      return state.SkipWithError(comparison.message.c_str());
    steps += comparison.steps;
  }
  state.counters["instructions"] = rateOf(steps);
}

constexpr auto kMilliseconds = benchmark::kMillisecond;

BENCHMARK_CAPTURE(stepperSpeed, calls, "fib", {"28"})->Unit(kMilliseconds);
BENCHMARK_CAPTURE(stepperSpeed, branches, "collatz", {"10000"})->Unit(kMilliseconds);
BENCHMARK_CAPTURE(stepperSpeed, floats, "basel", {"1000000"})->Unit(kMilliseconds);
BENCHMARK_CAPTURE(stepperSpeed, memory, "scatter", {"1000000", "1"})->Unit(kMilliseconds);
BENCHMARK_CAPTURE(timelineSeek, calls, "fib", {"40"})->Unit(kMilliseconds)->Iterations(200);
BENCHMARK_CAPTURE(timelineSeek, inOrder, "scatter", {"9000000", "1"})->Unit(kMilliseconds)->Iterations(200);
BENCHMARK_CAPTURE(timelineSeek, everyPage, "scatter", {"9000000", "513"})->Unit(kMilliseconds)->Iterations(200);
BENCHMARK(stepperTinyRun)->Unit(benchmark::kMicrosecond);
BENCHMARK(hardwareTinyRun)->Unit(benchmark::kMicrosecond)->UseRealTime();
BENCHMARK(lockstepSpeed)->Unit(kMilliseconds)->UseRealTime();

}  // namespace
}  // namespace spillway
