#include <fstream>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "core/base/check.h"
#include "tests/bench/best_time.h"
#include "tests/bench/system.h"

namespace spillway::bench {
namespace {

constexpr int kTests = 10'000;

/// `spillway test` as a whole process, by the wall clock. Each test has a function of its own to compile.
void smallNativeTests(benchmark::State& state) {
  const auto testsPerFile = static_cast<int>(state.range(0));
  const TemporaryFolder folder;
  for (int test = 0; test < kTests; ++test) {
    std::ofstream(folder / fmt::format("{}.sir", test / testsPerFile), std::ios::app) << fmt::format(
        "func f{0}(a: i32, b: i32) -> i32 {{\n  x = mul a, b\n  x = add x, {0}\n  ret x\n}}\ntest f{0}(6, 7) == {1}\n",
        test, test + 42);
  }
  BestTime best;
  for ([[maybe_unused]] auto round : state) {
    const std::vector<std::string> command = {
        SPILLWAY_PROGRAM, "test", folder / "", "--engine=native", "--require-native=v3", "--junit=/dev/null"};
    best.time([&] { require(runProgram(command).has_value(), "a test has failed"); }, CLOCK_MONOTONIC);
    state.SetIterationTime(best.seconds());
  }
  state.counters["tests_per_second"] = kTests / best.seconds();
}

BENCHMARK(smallNativeTests)
    ->Name("runner/tests_per_file")
    ->Arg(1)
    ->Arg(10)
    ->Iterations(3)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace

}  // namespace spillway::bench
