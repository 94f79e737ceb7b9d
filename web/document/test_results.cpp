#include "web/document/test_results.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/utf8.h"

namespace spillway::web {
namespace {

// Nearly every test ends within these.
constexpr uint32_t kTrialTurns = 10;
// Each that is under way has a stack and a heap of its own.
constexpr size_t kMostSlowAtOnce = 4;

std::string startOf(std::string_view output) {
  constexpr size_t kMostShown = 600;
  if (output.ends_with('\n')) output.remove_suffix(1);
  return printable(output.substr(0, kMostShown)) + (output.size() > kMostShown ? "…" : "");
}

ExamRules rulesFor(const claims::Test& test) {
  ExamRules rules = {.hasCpu = false, .stopsAtTimeout = true};
  if (whyNotRun(test, Engine::Stepper)) rules.only = Engine::Interpreter;
  return rules;
}

}  // namespace

TestResults::TestResults(std::shared_ptr<const front::CompiledSource> compilation)
    : compilation_(std::move(compilation)) {
  for (const claims::Test& test : compilation_->claims().tests) {
    claims_.push_back({.line = test.line, .title = test.title, .test = &test});
  }
  for (const claims::Expectation& expectation : compilation_->claims().expectations) {
    claims_.push_back({.line = expectation.line, .title = expectation.title, .expectation = &expectation});
  }
  std::sort(claims_.begin(), claims_.end(), [](const auto& a, const auto& b) { return a.line < b.line; });
  for (size_t index = 0; index < claims_.size(); ++index) {
    ClaimResult& claim = claims_[index];
    if (claim.test) {
      untried_.push_back({index, {compilation_, *claim.test, rulesFor(*claim.test)}});
    } else if (claim.expectation->view) {
      unjudged_.push_back(index);
    } else {
      claim.verdict = judge(*compilation_, *claim.expectation);
    }
  }
}

size_t TestResults::count(Verdict::Is verdict) const {
  return std::count_if(claims_.begin(), claims_.end(),
                       [verdict](const ClaimResult& claim) { return claim.verdict && claim.verdict->is == verdict; });
}

bool TestResults::advanceUntil(Clock::time_point deadline) {
  const size_t unfinished = countUnfinished();
  while (isRunning()) {
    if (!unjudged_.empty()) {
      judgeOneView();
    } else {
      untried_.empty() ? giveSlowTestATurn() : giveUntriedTestATurn();
    }
    if (Clock::now() >= deadline) break;
  }
  return countUnfinished() != unfinished;
}

void TestResults::judgeOneView() {
  ClaimResult& claim = claims_[unjudged_.front()];
  claim.verdict = judge(*compilation_, *claim.expectation, compilation_->textWith(claim.expectation->function));
  unjudged_.pop_front();
}

void TestResults::giveUntriedTestATurn() {
  Sitting& sitting = untried_.front();
  if (takeTurn(sitting)) return untried_.pop_front();
  if (++sitting.turns < kTrialTurns) return;
  if (slow_.size() >= kMostSlowAtOnce) sitting.run.reset();
  slow_.splice(slow_.end(), untried_, untried_.begin());
}

void TestResults::giveSlowTestATurn() {
  if (takeTurn(slow_.front())) return slow_.pop_front();
  const auto lastAtOnce = static_cast<ptrdiff_t>(std::min(slow_.size(), kMostSlowAtOnce));
  slow_.splice(std::next(slow_.begin(), lastAtOnce), slow_, slow_.begin());
}

bool TestResults::takeTurn(Sitting& sitting) {
  if (!sitting.run) {
    const claims::Errand& errand = sitting.exam.errand();
    sitting.run.emplace(*sitting.exam.nextEngine(), errand.compilation, errand.call, errand.secondsUsed);
  }
  const std::optional<Outcome> outcome = sitting.run->advanceUntil({});
  if (!outcome) return false;
  ClaimResult& claim = claims_[sitting.claim];
  const Call& call = sitting.exam.errand().call;
  if (outcome->status == Status::Trapped && outcome->trap == Trap::Undefined && outcome->line.exists() &&
      call.function == claim.test->call.function)
    claim.objection = {call, outcome->line, outcome->visits};
  const Attempt* attempt = sitting.exam.record(*outcome, sitting.run->seconds());
  sitting.run.reset();
  if (!attempt) return false;

  claim.ending = attempt->ending;
  if (!claim.test->model) claim.output = startOf(outcome->output);
  if (attempt->engine == Engine::Stepper) claim.onStepper = attempt->verdict;
  if (!sitting.exam.nextEngine()) claim.verdict = sitting.exam.verdict();
  return claim.verdict.has_value();
}

void TestResults::stop() {
  for (ClaimResult& claim : claims_) {
    if (!claim.verdict) claim.verdict = Verdict{Verdict::Is::Skipped, "stopped"};
  }
  unjudged_.clear();
  untried_.clear();
  slow_.clear();
}

}  // namespace spillway::web
