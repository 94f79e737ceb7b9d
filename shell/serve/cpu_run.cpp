#include "shell/serve/cpu_run.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/claims/examination.h"
#include "core/engines/call_text.h"
#include "core/front/compile.h"
#include "core/render/json.h"
#include "core/timing/words.h"
#include "shell/timer/timer.h"

namespace spillway::shell {
namespace {

// An endless loop gets its full time, and leaves as much again for the other tests.
constexpr double kSecondsForAllTests = 2 * limits::kRunSeconds;

// Someone is waiting, so timing stops soon after it has enough rounds.
constexpr double kSecondsToTimeOneTest = 0.15;
constexpr double kSecondsToTimeAllTests = 1;

using Compiled = std::shared_ptr<const front::CompiledSource>;

struct TestOnCpu {
  const claims::Test* test;
  Attempt attempt;
  Contender contender;
  Timed timed;
  Timed pinned;
};

class CpuSession {
 public:
  CpuSession(hardware::Runner& runner, const std::atomic<bool>& stop) : runner_(runner), stop_(stop) {}

  TestOnCpu examine(const Compiled& compiled, const claims::Test& test) {
    Examination exam(compiled, test, {.only = Engine::Native});
    Contender contender;
    while (exam.nextEngine()) {
      contender = runOnce(compiled, exam.errand().call);
      exam.record(contender.outcome);
    }
    return {&test, exam.attempts().back(), std::move(contender)};
  }

  void time(TestOnCpu& test, const Compiled& pinned, double seconds) {
    if (test.test->model || stop_ || secondsLeft() <= 0) {
      test.timed.whyNot = test.test->model ? "it makes many different calls" : "there was no time left";
      return;
    }
    std::vector<Contender> contenders = {test.contender};
    if (pinned && test.contender.outcome.status == Status::Returned) {
      const Result<Call> same = parseCallText(*pinned, describe(*test.contender.compilation, test.contender.call));
      if (same) contenders.push_back(runOnce(pinned, *same));
    }
    std::vector<Timed> times = timeCalls(contenders, {seconds, kSecondsToTimeAllTests, limits::kRunSeconds, &stop_});
    test.timed = std::move(times[0]);
    if (times.size() > 1) test.pinned = std::move(times[1]);
  }

 private:
  double secondsLeft() const {
    return kSecondsForAllTests - std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  Contender runOnce(const Compiled& compiled, const Call& call) {
    if (stop_) return {compiled, call, Outcome::skipped("stopped")};
    if (secondsLeft() <= 0) {
      return {compiled, call,
              Outcome::skipped(fmt::format("the tests before it took all of the {} s that one request may take",
                                           kSecondsForAllTests))};
    }
    return {compiled, call, runner_.run(compiled->image(), launchOf(*compiled, call), limits::kRunSeconds, &stop_)};
  }

  hardware::Runner& runner_;
  const std::atomic<bool>& stop_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

void writeResult(JsonWriter& json, const TestOnCpu& result, const Sources& sources) {
  render::writeLine(json, result.test->line, sources[result.test->line.file()].name);
  json.member("name", result.test->title);
  json.member("status", nameOf(result.attempt.verdict.is));
  json.member("message", result.attempt.verdict.message);
  json.member("outcome", result.attempt.ending);
  const std::optional<timing::Timing> own = result.timed.timing();
  timing::write(json.key("timing"), own);
  json.memberOrNull("timing_message", result.timed.remark());
  timing::write(json.key("pinned"), result.pinned.timing());
  timing::write(json.key("against_pinned"), result.timed.against(result.pinned));
  if (!own) return json.member("nanoseconds_per_call", nullptr);
  json.member("nanoseconds_per_call", own->nanosecondsOf(own->throughput.median));
  json.member("overhead_nanoseconds", own->nanosecondsOf(own->emptyCall));
}

}  // namespace

std::string runOnCpu(hardware::Runner& runner, CpuRequest request, const std::atomic<bool>& stop) {
  CpuSession session(runner, stop);
  const Compiled compiled = front::compile(std::move(request.sources));
  std::vector<TestOnCpu> results;
  for (const claims::Test& test : compiled->claims().tests) results.push_back(session.examine(compiled, test));

  Compiled pinned = request.pinned ? front::compile(std::move(*request.pinned)) : nullptr;
  if (pinned && !pinned->ok()) pinned = nullptr;
  for (TestOnCpu& result : results) {
    const double share = kSecondsToTimeAllTests / static_cast<double>(results.size());
    session.time(result, pinned, std::min(share, kSecondsToTimeOneTest));
  }

  JsonWriter json;
  json.object([&] {
    json.member("cpu", hardware::cpuName());
    render::writeDiagnostics(json.key("diagnostics"), compiled->diagnostics());
    json.key("results").objects(results,
                                [&](const TestOnCpu& result) { writeResult(json, result, compiled->sources()); });
  });
  return json.take();
}

}  // namespace spillway::shell
