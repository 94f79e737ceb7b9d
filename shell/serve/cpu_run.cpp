#include "shell/serve/cpu_run.h"

#include <chrono>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/claims/verdict.h"
#include "core/front/compile.h"
#include "core/render/json.h"

namespace spillway::shell {
namespace {

// An endless loop gets its full time, and leaves as much again for the other tests.
constexpr double kSecondsForAllTests = 2 * limits::kRunSeconds;

void writeResult(JsonWriter& json, const Compilation& compilation, const program::Test& test,
                 const hardware::Measurement& measurement) {
  const Verdict verdict = judge(compilation, test, Engine::Native, measurement.outcome);
  json.member("line", test.line);
  json.member("name", titleOf(compilation, test));
  json.member("status", nameOf(verdict.is));
  json.member("message", verdict.message);
  json.member("outcome", describe(compilation, callOf(test), measurement.outcome));
  if (!measurement.timing) return json.member("nanoseconds_per_call", nullptr);
  json.member("nanoseconds_per_call", measurement.timing->nanosecondsPerCall);
  json.member("overhead_nanoseconds", measurement.timing->overheadNanoseconds);
}

}  // namespace

std::string runOnCpu(hardware::Runner& runner, std::string source) {
  const auto start = std::chrono::steady_clock::now();
  const auto compiled = front::compile(std::move(source));
  const Compilation& compilation = *compiled;
  const auto measure = [&](const program::Test& test) -> hardware::Measurement {
    const double left =
        kSecondsForAllTests - std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (left <= 0)
      return {Outcome::skipped(
          fmt::format("the tests before it took all of the {} s that one request may take", kSecondsForAllTests))};
    return runner.measure(compilation.image(), launchOf(compilation, callOf(test)), limits::kRunSeconds);
  };
  const std::span<const program::Test> tests =
      compilation.ok() ? compilation.program().tests : std::span<const program::Test>();
  JsonWriter json;
  json.object([&] {
    json.member("cpu", hardware::cpuName());
    writeDiagnostics(json.key("diagnostics"), compilation.diagnostics());
    json.key("results").objects(
        tests, [&](const program::Test& test) { writeResult(json, compilation, test, measure(test)); });
  });
  return json.take();
}

}  // namespace spillway::shell
