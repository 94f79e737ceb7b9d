#include "shell/test/pace.h"

#include <algorithm>

namespace spillway::shell {
namespace {

/// How much slower a test may be without the optimiser, inlining or registers.
constexpr double kSlowdown = 50;

constexpr const char* kTooSlow = "under this stress it needs more than the time limit; --timeout allows more";

}  // namespace

void Pace::noteOwnRuns(const Examination& exam) {
  const uint32_t test = exam.test().span.offset;
  for (const Attempt& attempt : exam.attempts()) {
    if (attempt.verdict.is != Verdict::Is::Passed) continue;
    passed_.emplace(test, attempt.engine);
    firstSeconds_.emplace(Runs(test, attempt.engine, exam.compilation()->options().stress), attempt.seconds);
  }
}

void Pace::advance(Examination& exam, Examiner& examiner) {
  const Runs runs = {exam.test().span.offset, *exam.nextEngine(), exam.compilation()->options().stress};
  const auto [test, engine, stress] = runs;
  if (tooSlow_.contains(runs)) return exam.excuse(engine, kTooSlow);
  if (const auto first = firstSeconds_.find(runs); first != firstSeconds_.end()) {
    examiner.advance(exam, std::max(timeoutSeconds_, kSlowdown * first->second));
    return;
  }

  const Attempt& attempt = examiner.advance(exam, timeoutSeconds_);
  if (attempt.verdict.is == Verdict::Is::Passed) firstSeconds_.emplace(runs, attempt.seconds);
  if (attempt.status != Status::TimedOut || stress == Stress::None || !passed_.contains({test, engine})) return;
  tooSlow_.insert(runs);
  exam.excuse(engine, kTooSlow);
}

}  // namespace spillway::shell
