#include "web/document/test_results.h"

#include <algorithm>
#include <utility>

#include "core/base/utf8.h"

namespace spillway::web {
namespace {

std::string startOf(std::string_view output) {
  constexpr size_t kMostShown = 600;
  if (output.ends_with('\n')) output.remove_suffix(1);
  return printable(output.substr(0, kMostShown)) + (output.size() > kMostShown ? "…" : "");
}

}  // namespace

TestResults::TestResults(std::shared_ptr<const front::CompiledSource> compilation)
    : compilation_(std::move(compilation)) {
  for (const claims::Test& test : compilation_->claims().tests) {
    claims_.push_back({.line = test.line, .title = test.title, .test = &test});
  }
  for (const claims::Expectation& expectation : compilation_->claims().expectations) {
    claims_.push_back(
        {.line = expectation.line, .title = expectation.title, .verdict = judge(*compilation_, expectation)});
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
    if (!exam_) exam_.emplace(compilation_, *claims_[next_].test, ExamRules{.hasCpu = false, .stopsAtTimeout = true});
    if (!run_) run_.emplace(*exam_->nextEngine(), compilation_, exam_->call());
    if (const std::optional<Outcome> outcome = run_->advanceUntil(deadline)) record(*outcome);
    if (Clock::now() >= deadline) break;
  }
  return next_ != first;
}

void TestResults::record(const Outcome& outcome) {
  ClaimResult& claim = claims_[next_];
  const Attempt& attempt = exam_->record(outcome);
  claim.ending = attempt.ending;
  claim.output = startOf(outcome.output);
  if (attempt.engine == Engine::Stepper) claim.onStepper = attempt.verdict;
  run_.reset();
  if (exam_->nextEngine()) return;
  claim.verdict = exam_->verdict();
  findNextTest();
}

void TestResults::stop() {
  for (; isRunning(); findNextTest()) claims_[next_].verdict = Verdict{Verdict::Is::Skipped, "stopped"};
  run_.reset();
}

void TestResults::findNextTest() {
  exam_.reset();
  while (next_ < claims_.size() && claims_[next_].verdict) ++next_;
}

}  // namespace spillway::web
