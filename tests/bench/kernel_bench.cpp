// The speed of the code that we make, against gcc's and under each allocator. A program is found by being in its
// folder, beside its twin.

#include <cmath>
#include <set>

#include <benchmark/benchmark.h>

#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/inspect/code/traffic.h"
#include "shell/hardware/hardware.h"
#include "shell/system/one_core.h"
#include "tests/bench/gcc_library.h"
#include "tests/bench/native_program.h"

namespace spillway::bench {
namespace {

namespace fs = std::filesystem;

constexpr int kKernelRounds = 7;
constexpr int kAllocatorRounds = 21;
constexpr int kVectorRounds = 25;
constexpr int kAllocationRounds = 5;

const fs::path kFolder = SPILLWAY_SOURCE_DIR "/tests/bench";

struct Race {
  BestTime ours;
  BestTime theirs;
  uint64_t residentBytes = 0;
  uint32_t heapBytes = 0;
};

std::optional<std::string> whyCannotRace() {
  if (!GccLibrary::isAvailable()) return "gcc is missing";
  return hardware::whyUnavailable(Options().cpu);
}

/// Calls `run` of a program and of its twin in C, in turns, with the `size` that the twin states.
std::optional<Race> race(benchmark::State& state, const fs::path& program,
                         const std::vector<std::string>& flags = {"-O2", "-fno-tree-vectorize"}) {
  if (const std::optional<std::string> reason = whyCannotRace()) {
    state.SkipWithError(reason->c_str());
    return std::nullopt;
  }
  const OnOneCore sameCore;
  NativeProgram ours(readFile(program));
  const GccLibrary twin(fs::path(program).replace_extension(".c"), flags);
  const int32_t size = twin.symbol<const int32_t>("size");
  auto& runTwin = twin.symbol<uint64_t(int32_t)>("run");

  Race result;
  for ([[maybe_unused]] auto round : state) {
    uint64_t expected = 0;
    result.theirs.time([&] { expected = runTwin(size); });
    require(ours.call("run", {std::to_string(size)}, result.ours) == expected, "our result differs from C's");
    state.SetIterationTime(result.ours.seconds());
  }
  state.counters["ours_ms"] = 1e3 * result.ours.seconds();
  state.counters["gcc_ms"] = 1e3 * result.theirs.seconds();
  result.residentBytes = ours.peakResidentBytes();
  result.heapBytes = ours.options().heap;
  return result;
}

/// The ratios of the kernels that have run.
std::vector<double> ratios;

void kernel(benchmark::State& state, const fs::path& program) {
  const std::optional<Race> result = race(state, program);
  if (!result) return;
  ratios.push_back(result->ours.seconds() / result->theirs.seconds());
  state.counters["ratio"] = ratios.back();
}

/// The twin is written in intrinsics, and like our code rounds a product before adding it.
void vectorLoop(benchmark::State& state, const fs::path& program) {
  const std::optional<Race> result = race(state, program, {"-O2", "-march=x86-64-v3", "-ffp-contract=off"});
  if (result) state.counters["ratio"] = result->ours.seconds() / result->theirs.seconds();
}

void geometricMean(benchmark::State& state) {
  if (ratios.empty()) return state.SkipWithError("no kernel has run");
  double logarithms = 0;
  for ([[maybe_unused]] auto once : state) {
    for (const double ratio : ratios) logarithms += std::log(ratio);
  }
  state.counters["kernels"] = static_cast<double>(ratios.size());
  state.counters["ratio"] = std::exp(logarithms / static_cast<double>(ratios.size()));
}

void allocation(benchmark::State& state, const fs::path& program) {
  const std::optional<Race> result = race(state, program);
  if (!result) return;
  state.counters["times_as_fast"] = result->theirs.seconds() / result->ours.seconds();
  state.counters["resident_MiB"] = static_cast<double>(result->residentBytes) / limits::kMebibyte;
  state.counters["resident_per_heap"] = static_cast<double>(result->residentBytes) / result->heapBytes;
}

void countTraffic(benchmark::State& state, const std::string& allocator, const Compilation& compilation) {
  for (const FunctionId function : compilation.functionsToShow()) {
    const inspect::Traffic traffic = inspect::trafficOf(compilation, function);
    state.counters[allocator + "_spills"].value += traffic.spills;
    state.counters[allocator + "_reloads"].value += traffic.reloads;
    state.counters[allocator + "_moves"].value += traffic.moves;
  }
}

/// The twin only states the size.
void allocators(benchmark::State& state, const fs::path& program) {
  if (const std::optional<std::string> reason = whyCannotRace()) return state.SkipWithError(reason->c_str());
  const OnOneCore sameCore;
  NativeProgram linear(readFile(program));
  NativeProgram coloured(readFile(program), "allocator=colouring");
  const GccLibrary twin(fs::path(program).replace_extension(".c"), {"-O0"});
  const std::string size = std::to_string(twin.symbol<const int32_t>("size"));

  BestTime linearTime;
  BestTime colouredTime;
  for ([[maybe_unused]] auto round : state) {
    const uint64_t expected = linear.call("run", {size}, linearTime);
    require(coloured.call("run", {size}, colouredTime) == expected, "the two allocators' results differ");
    state.SetIterationTime(colouredTime.seconds());
  }
  state.counters["linear_ms"] = 1e3 * linearTime.seconds();
  state.counters["colouring_ms"] = 1e3 * colouredTime.seconds();
  state.counters["ratio"] = colouredTime.seconds() / linearTime.seconds();
  countTraffic(state, "linear", linear.compilation());
  countTraffic(state, "colouring", coloured.compilation());
}

void registerFolder(const std::string& family, const std::string& folder,
                    void (*measure)(benchmark::State&, const fs::path&), int rounds) {
  const std::set<fs::path> files(fs::directory_iterator(kFolder / folder), {});
  for (const fs::path& file : files) {
    if (file.extension() != ".sir") continue;
    benchmark::RegisterBenchmark((family + "/" + file.stem().string()).c_str(), measure, file)
        ->Iterations(rounds)
        ->UseManualTime()
        ->Unit(benchmark::kMillisecond);
  }
}

[[maybe_unused]] const bool kAreKernelsRegistered = [] {
  registerFolder("kernels", "kernels", kernel, kKernelRounds);
  benchmark::RegisterBenchmark("kernels/geometric_mean", geometricMean)->Iterations(1);
  registerFolder("allocators", "kernels", allocators, kAllocatorRounds);
  registerFolder("vectors", "vectors", vectorLoop, kVectorRounds);
  registerFolder("allocation", "allocation", allocation, kAllocationRounds);
  return true;
}();

}  // namespace

}  // namespace spillway::bench
