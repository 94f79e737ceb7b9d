#include "shell/serve/cpu_run.h"

#include <chrono>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/claims/examination.h"
#include "core/front/compile.h"
#include "core/render/json.h"

namespace spillway::shell {
namespace {

// An endless loop gets its full time, and leaves as much again for the other tests.
constexpr double kSecondsForAllTests = 2 * limits::kRunSeconds;

void writeResult(JsonWriter& json, const Examination& exam, const hardware::Measurement& measurement) {
  const Attempt& attempt = exam.attempts().back();
  json.member("line", exam.test().line);
  json.member("name", exam.test().title);
  json.member("status", nameOf(attempt.verdict.is));
  json.member("message", attempt.verdict.message);
  json.member("outcome", attempt.ending);
  if (!measurement.timing) return json.member("nanoseconds_per_call", nullptr);
  json.member("nanoseconds_per_call", measurement.timing->nanosecondsPerCall);
  json.member("overhead_nanoseconds", measurement.timing->overheadNanoseconds);
}

}  // namespace

std::string runOnCpu(hardware::Runner& runner, std::string source, const std::atomic<bool>& stop) {
  const auto start = std::chrono::steady_clock::now();
  const auto compiled = front::compile(std::move(source));
  const front::CompiledSource& compilation = *compiled;
  const auto measure = [&](const Call& call, bool isTimed) -> hardware::Measurement {
    if (stop) return {Outcome::skipped("stopped")};
    const double left =
        kSecondsForAllTests - std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (left <= 0)
      return {Outcome::skipped(
          fmt::format("the tests before it took all of the {} s that one request may take", kSecondsForAllTests))};
    if (!isTimed) return {runner.run(compilation.image(), launchOf(compilation, call), limits::kRunSeconds, &stop)};
    return runner.measure(compilation.image(), launchOf(compilation, call), limits::kRunSeconds,
                          hardware::kUsualBudgetSeconds, &stop);
  };
  JsonWriter json;
  json.object([&] {
    json.member("cpu", hardware::cpuName());
    render::writeDiagnostics(json.key("diagnostics"), compilation.diagnostics());
    json.key("results").objects(compilation.claims().tests, [&](const claims::Test& test) {
      Examination exam(compiled, test, {.only = Engine::Native});
      hardware::Measurement measurement;
      while (exam.nextEngine()) {
        measurement = measure(exam.errand().call, !test.model);
        exam.record(measurement.outcome);
      }
      writeResult(json, exam, measurement);
    });
  });
  return json.take();
}

}  // namespace spillway::shell
