// Three vector loops at v3, against the same in C intrinsics. The arrays fit the first-level cache, so that memory
// hides nothing. The two sides take turns, the best times count, and their results must be equal.

#include <algorithm>
#include <chrono>
#include <fstream>
#include <limits>

#include <benchmark/benchmark.h>

#include "core/driver/run.h"
#include "shell/hardware/hardware.h"
#include "tests/bench/intrinsics.h"

namespace spillway {
namespace {

constexpr int kRounds = 50'000;
constexpr double kAmpleSeconds = 60;

template <class Element>
std::vector<Element> countingUpTo(int period, int length) {
  std::vector<Element> elements(length);
  for (int i = 0; i < length; ++i) elements[i] = static_cast<Element>(i % period);
  return elements;
}

int repeatDot(int length, int rounds) {
  const auto a = countingUpTo<float>(4, length);
  const auto b = countingUpTo<float>(3, length);
  float result = 0;
  for (int round = 0; round < rounds; ++round) result = dotInC(a.data(), b.data(), length);
  return static_cast<int>(result);
}

int repeatSaxpy(int length, int rounds) {
  const auto a = countingUpTo<float>(4, length);
  auto b = countingUpTo<float>(3, length);
  for (int round = 0; round < rounds; ++round) saxpyInC(0.5, a.data(), b.data(), length);
  return static_cast<int>(b[7]);
}

int repeatCount(int length, int rounds) {
  const auto a = countingUpTo<int8_t>(7, length);
  int result = 0;
  for (int round = 0; round < rounds; ++round) result = countInC(a.data(), 3, length);
  return result;
}

/// The least time that a piece of work has taken.
struct Best {
  double seconds = std::numeric_limits<double>::infinity();

  template <class Work>
  auto time(Work work) {
    const auto start = std::chrono::steady_clock::now();
    const auto result = work();
    seconds = std::min(seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return result;
  }
};

void vectorsAgainstC(benchmark::State& state, std::string_view function, int (*inC)(int, int), int length) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) return state.SkipWithError(reason->c_str());
  std::ifstream file(SPILLWAY_SOURCE_DIR "/tests/bench/vectors.sir");
  const auto compilation = Compilation::of({std::istreambuf_iterator<char>(file), {}});
  if (!compilation->ok()) return state.SkipWithError("vectors.sir does not compile");
  const std::vector<std::string> arguments = {std::to_string(length), std::to_string(kRounds)};
  const guest::Launch launch = launchOf(*compilation, *parseCall(*compilation, function, arguments));

  hardware::Runner runner;
  Best ours;
  Best theirs;
  for ([[maybe_unused]] auto iteration : state) {
    const Outcome outcome = ours.time([&] { return runner.run(compilation->image(), launch, kAmpleSeconds); });
    const int expected = theirs.time([&] { return inC(length, kRounds); });
    if (outcome.status != Status::Returned || static_cast<int>(outcome.value) != expected)
      return state.SkipWithError("the results differ");
  }
  state.counters["ours_ns"] = ours.seconds / kRounds * 1e9;
  state.counters["c_ns"] = theirs.seconds / kRounds * 1e9;
  state.counters["ratio"] = ours.seconds / theirs.seconds;
}

BENCHMARK_CAPTURE(vectorsAgainstC, dot, "repeat_dot", repeatDot, 2048)->Unit(benchmark::kMillisecond)->Iterations(40);
BENCHMARK_CAPTURE(vectorsAgainstC, saxpy, "repeat_saxpy", repeatSaxpy, 2048)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(40);
BENCHMARK_CAPTURE(vectorsAgainstC, byteCount, "repeat_count", repeatCount, 8192)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(40);

}  // namespace
}  // namespace spillway
