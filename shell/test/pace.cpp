#include "shell/test/pace.h"

#include <algorithm>

namespace spillway::shell {
namespace {

/// How much slower a test may be without the optimiser, inlining or registers.
constexpr double kSlowdown = 50;

TestResult asTooSlow(TestResult result) {
  result.verdict = {Verdict::Is::Skipped, "under this stress it needs more than the time limit; --timeout allows more"};
  return result;
}

}  // namespace

void Pace::noteOwnRun(const program::Test& test, Engine engine, Stress stress, const TestResult& result) {
  if (result.verdict.is != Verdict::Is::Passed) return;
  passed_.emplace(test.span.offset, engine);
  firstSeconds_.emplace(Runs(test.span.offset, engine, stress), result.seconds);
}

TestResult Pace::run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const program::Test& test,
                     Examiner& examiner) {
  const Stress stress = compilation->options().stress;
  const Runs runs = {test.span.offset, engine, stress};
  if (tooSlow_.contains(runs)) return asTooSlow(resultFor(*compilation, test, nameOf(engine)));
  if (const auto first = firstSeconds_.find(runs); first != firstSeconds_.end())
    return examiner.run(engine, compilation, test, std::max(timeoutSeconds_, kSlowdown * first->second));

  TestResult result = examiner.run(engine, compilation, test, timeoutSeconds_);
  if (result.verdict.is == Verdict::Is::Passed) firstSeconds_.emplace(runs, result.seconds);
  if (result.status != Status::TimedOut || stress == Stress::None || !passed_.contains({test.span.offset, engine}))
    return result;
  tooSlow_.insert(runs);
  return asTooSlow(std::move(result));
}

}  // namespace spillway::shell
