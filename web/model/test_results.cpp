#include "web/model/test_results.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"

namespace spillway::web {
namespace {

std::string startOf(std::string_view output) {
  constexpr size_t kMostShown = 600;
  if (output.ends_with('\n')) output.remove_suffix(1);
  return printable(output.substr(0, kMostShown)) + (output.size() > kMostShown ? "…" : "");
}

}  // namespace

TestResults::TestResults(std::shared_ptr<const Compilation> compilation) : compilation_(std::move(compilation)) {
  for (const program::Test& test : compilation_->program().tests) {
    claims_.push_back({.line = test.line, .title = titleOf(*compilation_, test), .test = &test});
  }
  for (const program::Expectation& expectation : compilation_->program().expectations) {
    claims_.push_back({.line = expectation.line,
                       .title = titleOf(*compilation_, expectation),
                       .verdict = judge(*compilation_, expectation)});
  }
  std::sort(claims_.begin(), claims_.end(), [](const auto& a, const auto& b) { return a.line < b.line; });
  findNextTest();
}

size_t TestResults::count(Verdict::Is verdict) const {
  return std::count_if(claims_.begin(), claims_.end(),
                       [verdict](const ClaimResult& claim) { return claim.verdict && claim.verdict->is == verdict; });
}

bool TestResults::advanceUntil(Clock::time_point deadline) {
  const size_t first = next_;
  while (isRunning()) {
    if (!run_) run_.emplace(kEngines[engine_], compilation_, callOf(*claims_[next_].test));
    if (const std::optional<Outcome> outcome = run_->advanceUntil(deadline)) record(*outcome);
    if (Clock::now() >= deadline) break;
  }
  return next_ != first;
}

void TestResults::record(const Outcome& outcome) {
  ClaimResult& claim = claims_[next_];
  const Engine engine = kEngines[engine_];
  Verdict verdict = judge(*compilation_, *claim.test, engine, outcome);
  claim.ending = describe(*compilation_, callOf(*claim.test), outcome);
  claim.output = startOf(outcome.output);
  run_.reset();
  if (engine == Engine::Stepper) claim.onStepper = verdict;

  // What the interpreter finds is true of the program. What only a later engine finds is news about that engine.
  if (verdict.is != Verdict::Is::Passed && engine != Engine::Interpreter) {
    verdict.message = fmt::format("on the {}: {}", nameOf(engine), verdict.message);
  }
  if (verdictSoFar_.is == Verdict::Is::Passed) verdictSoFar_ = std::move(verdict);

  // A failing test goes on to the stepper, whose result is shown beside the CPU's, unless it would only loop again.
  if (outcome.status != Status::TimedOut && ++engine_ < kEngines.size()) return;
  claim.verdict = verdictSoFar_;
  findNextTest();
}

void TestResults::stop() {
  for (; isRunning(); findNextTest()) claims_[next_].verdict = Verdict{Verdict::Is::Skipped, "stopped"};
  run_.reset();
}

void TestResults::findNextTest() {
  engine_ = 0;
  verdictSoFar_ = {};
  while (next_ < claims_.size() && claims_[next_].verdict) ++next_;
}

}  // namespace spillway::web
