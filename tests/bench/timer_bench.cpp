// Holds `spillway bench` to the manuals of Intel and AMD.

#include <cmath>
#include <fstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/check.h"
#include "tests/bench/system.h"

namespace spillway::bench {
namespace {

// Of a 64-bit `imul`, on Intel's large cores since Nehalem and on AMD's since Zen.
constexpr double kImulLatency = 3;

std::string chainOf(std::string_view operation, std::string_view type, int length) {
  std::string text = fmt::format("func {0}{1}(x: {2}, y: {2}) -> {2} {{\n", operation, length, type);
  for (int i = 0; i < length; ++i) text += fmt::format("  x = {} x, y\n", operation);
  return text + "  ret x\n}\n";
}

/// What `spillway bench` says of the calls.
nlohmann::json resultsOf(const std::string& source, std::string_view calls) {
  const TemporaryFolder folder;
  std::ofstream(folder / "timed.sir") << source;
  const std::string script = fmt::format(R"("$0" bench "$1" {} --json > "$2")", calls);
  const std::vector<std::string> command = {
      "sh", "-c", script, SPILLWAY_PROGRAM, folder / "timed.sir", folder / "times"};
  require(runProgram(command).has_value(), "the calls could not be timed");
  return nlohmann::json::parse(std::ifstream(folder / "times"))["results"];
}

double cyclesOf(const nlohmann::json& result, const char* figure) { return result["timing"][figure]["cycles"]; }

void timerAgainstManual(benchmark::State& state) {
  std::string source = chainOf("udiv", "i32", 1);
  for (const int length : {0, 1, 10, 100}) source += chainOf("mul", "i64", length);
  for ([[maybe_unused]] auto round : state) {
    const nlohmann::json results =
        resultsOf(source, "'mul1(3, 5)' 'mul1(3, 5)' 'mul0(3, 5)' 'mul10(3, 5)' 'mul100(3, 5)' 'udiv1(1000000007, 3)'");
    // Each function also moves its argument to rax, which takes a cycle on some CPUs.
    const double move = state.counters["mov"] = cyclesOf(results[2], "latency");
    for (const auto& [length, place] : {std::pair{1, 0}, {10, 3}, {100, 4}}) {
      const double latency = state.counters[fmt::format("imul{}", length)] = cyclesOf(results[place], "latency") - move;
      require(std::abs(latency - kImulLatency * length) <= 1 + 0.1 * length,
              "a chain of imul is not as the manuals have it");
    }
    state.counters["imul10_throughput"] = cyclesOf(results[3], "throughput");
    state.counters["div_throughput"] = cyclesOf(results[5], "throughput");
    const double division = state.counters["div"] = cyclesOf(results[5], "latency") - move;
    // By the model, a 32-bit `div` takes from 10 cycles to 30.
    require(division > 9 && division < 31, "a div is not as the manuals have it");
    require(results[5]["against_first"]["latency"]["distinct"], "a div was not told from an imul");
    require(!results[1]["against_first"]["latency"]["distinct"].get<bool>(), "a call was told from itself");
  }
}

BENCHMARK(timerAgainstManual)->Name("timer/manual")->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace spillway::bench
