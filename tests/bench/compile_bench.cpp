// The speed of the compiler: against its peers, and as programs grow.

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include "core/base/check.h"
#include "core/engines/run.h"
#include "core/front/compile.h"
#include "core/front/sir/parser.h"
#include "core/front/sir/translation.h"
#include "core/program/options.h"
#include "shell/system/allocator.h"
#include "shell/system/one_core.h"
#include "tests/bench/asmjit_peer.h"
#include "tests/bench/llc.h"
#include "tests/bench/shapes.h"

namespace spillway::bench {
namespace {

constexpr int kRounds = 7;
constexpr int kSlowRounds = 3;
constexpr int kOurRunsPerRound = 3;
constexpr uint32_t kSmall = 1000;
constexpr uint32_t kMedium = 10'000;
constexpr uint32_t kLarge = 100'000;

front::Settings settingsAt(int level) { return {.overrides = {*program::parseOverride(fmt::format("opt={}", level))}}; }

/// The time includes freeing all that was made.
void timeTextToBytes(const std::string& text, int level, BestTime& best) {
  const front::Settings settings = settingsAt(level);
  best.time([&] { require(front::compile(text, settings)->ok(), "a workload does not compile"); });
}

/// Times all that follows the parser: checking, SSA, the passes, lowering, allocation, encoding and linking.
std::vector<uint8_t> timeParsedToBytes(const std::string& text, BestTime& best) {
  Diagnostics diagnostics;
  sir::Tree tree = sir::parse(text, diagnostics);
  const Options options = tree.options;
  const std::unique_ptr<front::Unit> unit = sir::unitOf(std::move(tree));
  std::vector<uint8_t> bytes;
  best.time([&] {
    program::Builder builder(options);
    front::Exports exports;
    const front::Names called;
    const front::Joint joint = {builder.addFile("workload.sir"), builder, exports, diagnostics, called};
    unit->declare(joint);
    unit->define(joint);
    bytes = Compilation(builder.finish(), options).image()->bytes;
  });
  return bytes;
}

uint64_t resultOn(Engine engine, const std::shared_ptr<const Compilation>& compilation, uint64_t a, uint64_t b) {
  require(compilation->ok(), "a workload does not compile");
  const std::optional<Outcome> outcome = Run::start(engine, compilation, {FunctionId{0}, {a, b}})->advance(UINT64_MAX);
  require(outcome && outcome->status == Status::Returned, "a workload does not return");
  return outcome->value;
}

std::shared_ptr<const Compilation> compileAndCheck(const Workload& workload, int level) {
  auto compilation = front::compile(workload.sir, settingsAt(level));
  require(resultOn(Engine::Stepper, compilation, workload.a, workload.b) == workload.result, "our result is wrong");
  return compilation;
}

/// The share of the operations that the optimiser has left, which shows that the workload is not folded away.
double survivingShare(const Compilation& compilation, const Workload& workload) {
  double surviving = 0;
  for (const OperationCount& each : compilation.describe(FunctionId{0}).operations)
    surviving += isArithmetic(each.op) ? each.count : 0;
  return surviving / workload.operations;
}

void report(benchmark::State& state, const Workload& workload, double ourSeconds, double theirSeconds) {
  state.counters["ours_ns"] = 1e9 * ourSeconds / workload.operations;
  state.counters["peer_ns"] = 1e9 * theirSeconds / workload.operations;
  state.counters["times_as_fast"] = theirSeconds / ourSeconds;
}

/// Text to bytes, in turns with llc, whose time to start up is taken off.
void againstLlc(benchmark::State& state, int level, const std::string& theirLevel) {
  const Workload workload = makeWorkload(static_cast<uint32_t>(state.range(0)));
  const Llc llc(workload, theirLevel);
  if (!llc.compileNothing()) return state.SkipWithError("llc is missing");
  state.counters["surviving"] = survivingShare(*compileAndCheck(workload, level), workload);

  [[maybe_unused]] const OnOneCore sameCore;
  BestTime ours;
  BestTime theirs;
  BestTime theirStart;
  for ([[maybe_unused]] auto round : state) {
    for (int run = 0; run < kOurRunsPerRound; ++run) timeTextToBytes(workload.sir, level, ours);
    const std::optional<double> whole = llc.compileWorkload();
    const std::optional<double> start = llc.compileNothing();
    require(whole && start, "llc has failed");
    theirs.add(*whole);
    theirStart.add(*start);
    state.SetIterationTime(ours.seconds());
  }
  require(llc.result(workload) == workload.result, "llc's result is wrong");
  report(state, workload, ours.seconds(), theirs.seconds() - theirStart.seconds());
}

void againstAsmjit(benchmark::State& state) {
  const Workload workload = makeWorkload(static_cast<uint32_t>(state.range(0)));
  BestTime ours;
  BestTime theirs;
  if (!compileWithAsmjit(workload, theirs)) return state.SkipWithError("asmjit is missing");
  const std::vector<uint8_t> checkedBytes = compileAndCheck(workload, 1)->image()->bytes;
  for ([[maybe_unused]] auto round : state) {
    require(timeParsedToBytes(workload.sir, ours) == checkedBytes, "our bytes have changed");
    require(compileWithAsmjit(workload, theirs) == workload.result, "asmjit's result is wrong");
    state.SetIterationTime(ours.seconds());
  }
  report(state, workload, ours.seconds(), theirs.seconds());
}

void checkAgainstInterpreter(const Sample& sample, int level) {
  constexpr uint64_t kA = 0x1234'5678'9abc'def1;
  constexpr uint64_t kB = 0x0fed'cba9'8765'4323;
  const auto compilation = front::compile(sample.text, settingsAt(level));
  require(resultOn(Engine::Stepper, compilation, kA, kB) == resultOn(Engine::Interpreter, compilation, kA, kB),
          "our result is wrong");
}

/// Compiles with no free memory at hand, as a new process does, and sees how far that raises the resident memory.
void measureCold(benchmark::State& state, const Sample& sample, int level) {
  resetPeakResidentBytes();
  const uint64_t before = peakResidentBytes(getpid());
  BestTime once;
  timeTextToBytes(sample.text, level, once);
  state.counters["cold_ns"] = 1e9 * once.seconds() / sample.operations;
  state.counters["bytes_per_op"] = static_cast<double>(peakResidentBytes(getpid()) - before) / sample.operations;
}

/// The time for each operation of a large program against that of a small one, and the large one's memory.
void scaling(benchmark::State& state, const Shape& shape, int level) {
  const Sample small = shape.write(kSmall);
  const Sample large = shape.write(kLarge);
  checkAgainstInterpreter(small, level);
  checkAgainstInterpreter(large, level);

  BestTime smallTime;
  BestTime largeTime;
  for ([[maybe_unused]] auto round : state) {
    for (int run = 0; run < kOurRunsPerRound; ++run) timeTextToBytes(small.text, level, smallTime);
    timeTextToBytes(large.text, level, largeTime);
    state.SetIterationTime(largeTime.seconds());
  }
  state.counters["small_ns"] = 1e9 * smallTime.seconds() / small.operations;
  state.counters["large_ns"] = 1e9 * largeTime.seconds() / large.operations;
  state.counters["growth"] = state.counters["large_ns"] / state.counters["small_ns"];
  if (std::filesystem::exists("/proc/self/clear_refs")) measureCold(state, large, level);
}

/// Ours alone, for a profiler.
void alone(benchmark::State& state, const Shape& shape, int level) {
  const Sample sample = shape.write(static_cast<uint32_t>(state.range(0)));
  BestTime best;
  for ([[maybe_unused]] auto round : state) {
    timeTextToBytes(sample.text, level, best);
    state.SetIterationTime(best.seconds());
  }
}

template <class Measure, class... Arguments>
auto* add(const std::string& name, int rounds, Measure measure, Arguments... arguments) {
  auto* added = benchmark::RegisterBenchmark(name.c_str(), measure, arguments...);
  return added->Iterations(rounds)->UseManualTime()->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool kAreCompilersRegistered = [] {
  shell::keepFreedMemory();
  add("compile/llc-O0", kRounds, againstLlc, 1, "-O0")->Arg(kSmall)->Arg(kMedium)->Arg(kLarge);
  add("compile/asmjit", 2 * kRounds, againstAsmjit)->Arg(kSmall)->Arg(kMedium)->Arg(kLarge);
  add("compile/llc-O2", kSlowRounds, againstLlc, 2, "-O2")->Arg(kSmall)->Arg(kMedium)->Arg(kLarge);
  for (const int level : {1, 2}) {
    for (const Shape& shape : kShapes)
      add(fmt::format("scaling/{}/opt={}", shape.name, level), kRounds, scaling, shape, level);
  }
  for (const int level : {1, 2}) {
    for (const Shape& shape : kShapes)
      add(fmt::format("alone/{}/opt={}", shape.name, level), kSlowRounds, alone, shape, level)->Arg(kMedium);
  }
  return true;
}();

}  // namespace

}  // namespace spillway::bench
