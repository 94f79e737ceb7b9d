#include <algorithm>
#include <chrono>

#include <benchmark/benchmark.h>

#include "core/base/check.h"
#include "core/driver/pipeline.h"
#include "core/driver/run.h"
#include "tests/bench/llc.h"

namespace spillway::bench {
namespace {

constexpr int kRounds = 9;
constexpr int kOurRunsPerRound = 5;

/// The best of several timings, which is the one that the machine's other work has disturbed the least.
class BestTime {
 public:
  template <class Work>
  void time(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    seconds_ = std::min(seconds_, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }

  double seconds() const { return seconds_; }

 private:
  double seconds_ = 1e9;
};

void compileToBytes(const Workload& workload) {
  const Compilation compilation(workload.sir, {.keepStages = false});
  benchmark::DoNotOptimize(compilation.image()->bytes.data());
}

/// Checks our result, and gives the share of the operations that the optimiser has left.
double checkOurs(const Workload& workload) {
  const auto compilation = Compilation::of(workload.sir);
  require(compilation->ok(), "the workload does not compile");
  const Call call = {FunctionId{0}, {workload.a, workload.b}};
  require(Run::start(Engine::Stepper, compilation, call)->advance(UINT64_MAX)->value == workload.result,
          "our result is wrong");
  const ssa::Function& optimised = compilation->function(call.function).stages->optimised;
  double surviving = 0;
  optimised.forEachInstruction(
      [&](ssa::BlockId, ssa::ValueId value) { surviving += isArithmetic(optimised.opOf(value)) ? 1 : 0; });
  return surviving / workload.operations;
}

/// Text to bytes at opt=1, in turns with `llc -O0`, whose time to start up is taken off.
void compileAgainstLlc(benchmark::State& state) {
  const Workload workload = makeWorkload(static_cast<uint32_t>(state.range(0)));
  const Llc llc(workload);
  if (!llc.compileWorkload()) return state.SkipWithError("llc is missing");
  require(llc.result(workload) == workload.result, "llc's result is wrong");
  state.counters["surviving"] = checkOurs(workload);

  BestTime ours;
  BestTime theirs;
  BestTime theirStart;
  for ([[maybe_unused]] auto round : state) {
    for (int run = 0; run < kOurRunsPerRound; ++run) ours.time([&] { compileToBytes(workload); });
    theirs.time([&] { require(llc.compileWorkload(), "llc has failed"); });
    theirStart.time([&] { require(llc.compileNothing(), "llc has failed"); });
    state.SetIterationTime(ours.seconds());
  }
  const double theirSeconds = theirs.seconds() - theirStart.seconds();
  state.counters["ns_per_op"] = 1e9 * ours.seconds() / workload.operations;
  state.counters["llc_ns_per_op"] = 1e9 * theirSeconds / workload.operations;
  state.counters["times_as_fast"] = theirSeconds / ours.seconds();
}

/// Ours alone, for a profiler.
void compileAlone(benchmark::State& state) {
  const Workload workload = makeWorkload(static_cast<uint32_t>(state.range(0)));
  for ([[maybe_unused]] auto iteration : state) compileToBytes(workload);
}

BENCHMARK(compileAgainstLlc)
    ->Arg(1000)
    ->Arg(10'000)
    ->Arg(100'000)
    ->Iterations(kRounds)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(compileAlone)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace spillway::bench
