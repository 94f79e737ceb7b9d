#include "web/lessons/goal_check.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

namespace spillway::web {
namespace {

ExamRules rulesForGoal(const course::Marking::Errand& errand) {
  ExamRules rules = {.hasCpu = false, .stopsAtTimeout = true};
  if (whyNotRun(errand.bound->test, Engine::Stepper)) rules.only = Engine::Interpreter;
  if (errand.isWatched) rules.only = Engine::Stepper;
  return rules;
}

}  // namespace

void GoalCheck::advanceUntil(Clock::time_point deadline) {
  if (!marking_) marking_.emplace(*key_, std::move(sources_));
  while (const std::optional<course::Marking::Errand> errand = marking_->next()) {
    takeTurn(*errand);
    if (Clock::now() >= deadline) return;
  }
  conclude();
}

void GoalCheck::takeTurn(const course::Marking::Errand& errand) {
  if (!exam_) exam_.emplace(errand.bound->compilation, errand.bound->test, rulesForGoal(errand));
  if (!run_) {
    const claims::Errand& call = exam_->errand();
    run_.emplace(*exam_->nextEngine(), call.compilation, call.call, call.secondsUsed);
  }
  const std::optional<Outcome> outcome = run_->advanceUntil({});
  if (!outcome) return;
  const Attempt* attempt = exam_->record(*outcome, run_->seconds());
  run_.reset();
  if (attempt == nullptr || (attempt->verdict.is == Verdict::Is::Passed && exam_->nextEngine())) return;
  if (errand.isWatched) {
    marking_->recordWatched(*attempt);
  } else {
    marking_->record({.verdict = attempt->verdict, .hasExited = attempt->hasExited});
  }
  exam_.reset();
}

// A browser can keep no secret, so a hidden claim may as well say what it has found.
void GoalCheck::conclude() {
  isOver_ = true;
  const std::vector<course::Mark> marks = marking_->marks();
  const auto isWrongCall = [](const course::Mark& mark) { return !mark.call.empty(); };
  auto missed = std::find_if(marks.begin(), marks.end(), isWrongCall);
  if (missed == marks.end())
    missed = std::find_if(marks.begin(), marks.end(), [](const course::Mark& mark) { return !mark.isEarned(); });
  if (missed == marks.end()) return;
  const claims::Claim& claim = key_->demands()[static_cast<size_t>(missed - marks.begin())].claim();
  objection_ = fmt::format("{}: {}", claim.title, missed->verdict.message);
}

}  // namespace spillway::web
