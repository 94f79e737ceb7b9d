#include "core/claims/likeness.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/claims/endings.h"
#include "core/claims/sampling.h"
#include "core/engines/arrays.h"

namespace spillway::claims {
namespace {

constexpr size_t kMostSimplerTries = 1500;
constexpr size_t kAlwaysAskedWhole = 16;

/// Whether a call has ended as it would on any engine.
bool isAnswer(const Outcome& outcome) {
  if (outcome.status != Status::Trapped) return outcome.status == Status::Returned;
  constexpr std::array kUpToEngine = {Trap::StackOverflow, Trap::OutOfMemory, Trap::Undefined, Trap::BadAccess,
                                      Trap::BadInstruction};
  return std::find(kUpToEngine.begin(), kUpToEngine.end(), outcome.trap) == kUpToEngine.end();
}

}  // namespace

Likeness::Likeness(std::shared_ptr<const Compilation> compilation, const Test& test, Engine engine,
                   std::shared_ptr<Questions> questions, size_t stride)
    : compilation_(std::move(compilation)),
      modelHome_(test.modelHome ? test.modelHome : compilation_),
      test_(&test),
      engine_(engine),
      questions_(std::move(questions)),
      stride_(stride) {
  if (questions_->samples.empty())
    questions_->samples = samplesOf(test.choices, fingerprintOf(compilation_->program()));
  if (questions_->samples.size() <= kAlwaysAskedWhole) stride_ = 1;
  next_ = questions_->rounds++ % stride_;
  askNext();
}

void Likeness::ask(Awaits awaited, const Sample& sample) {
  awaits_ = awaited;
  errand_ = {compilation_, callWith(test_->call, test_->choices, sample), ownSeconds_};
  if (awaited == Awaits::Comparison || awaited == Awaits::SimplerComparison) return;
  errand_.compilation = modelHome_;
  errand_.call.function = test_->modelFunction;
  errand_.secondsUsed = modelSeconds_;
}

std::optional<Likeness::Finding> Likeness::record(Outcome outcome, double seconds) {
  if (outcome.status == Status::TimedOut && outcome.message.empty() && errand_.secondsUsed > seconds)
    outcome.message = "reached the time limit, of which the calls before it had used most";
  (awaits_ == Awaits::Answer || awaits_ == Awaits::SimplerAnswer ? modelSeconds_ : ownSeconds_) += seconds;
  switch (awaits_) {
    case Awaits::Answer:
      return takeAnswer(outcome);
    case Awaits::Comparison:
      return takeComparison(outcome);
    case Awaits::SimplerAnswer:
      return takeSimplerAnswer(outcome);
    case Awaits::SimplerComparison:
      break;
  }
  return takeSimplerComparison(outcome);
}

// The model answers all at once, since the CPU is slow to change from one program to another.
std::optional<Likeness::Finding> Likeness::askNext() {
  const std::vector<Sample>& samples = questions_->samples;
  if (questions_->answers.size() < samples.size()) {
    ask(Awaits::Answer, samples[questions_->answers.size()]);
  } else if (next_ < samples.size()) {
    ask(Awaits::Comparison, samples[next_]);
  } else {
    return Finding{{},
                   {.counters = counters_, .steps = steps_},
                   fmt::format("agreed with {} on {}", test_->nameOfModel(), counted(compared_, "call"))};
  }
  return std::nullopt;
}

// To leave out a call that the model cannot answer would pass what has not been tried.
std::optional<Likeness::Finding> Likeness::takeAnswer(const Outcome& answer) {
  if (answer.status == Status::Skipped) return Finding{{Verdict::Is::Skipped, answer.message}, answer};
  std::string trouble;
  if (const std::optional<Failure> failure = whyNoRoom(*modelHome_, errand_.call)) {
    trouble = "cannot be called: " + failure->message;
  } else if (!isAnswer(answer)) {
    trouble = describe(*modelHome_, errand_.call, answer);
  } else if (answer.arrays.size() > limits::kLentBytes ||
             questions_->bytesHeld + answer.output.size() + answer.arrays.size() > limits::kOutputBytes) {
    trouble = "gives more than can be compared";
  } else {
    questions_->bytesHeld += answer.output.size() + answer.arrays.size();
    questions_->answers.push_back(answer);
    return askNext();
  }
  const std::string message = fmt::format("the model has no answer: {} {}; narrow the arguments, as in 0..100",
                                          describe(*modelHome_, errand_.call), trouble);
  return Finding{{Verdict::Is::Failed, message}, answer, "was not run"};
}

std::optional<Likeness::Finding> Likeness::takeComparison(const Outcome& outcome) {
  if (outcome.status == Status::Skipped) return Finding{{Verdict::Is::Skipped, outcome.message}, outcome};
  addWork(outcome);
  ++compared_;
  const size_t index = std::exchange(next_, next_ + stride_);
  std::optional<Finding> finding = compare(outcome, questions_->answers[index]);
  if (!finding) return askNext();
  if (outcome.status == Status::TimedOut || outcome.status == Status::Interrupted) return finding;
  tried_.insert(questions_->samples[index]);
  shrinkFrom(questions_->samples[index], std::move(*finding));
  return askSimpler();
}

std::optional<Likeness::Finding> Likeness::compare(const Outcome& outcome, const Outcome& answer) const {
  Call ofModel = errand_.call;
  ofModel.function = test_->modelFunction;
  const std::string call = describe(*compilation_, errand_.call);
  if (const std::optional<std::string> breach = findViolation(*test_, {*compilation_, errand_.call, outcome}))
    return findingOn(outcome, Verdict::Is::Failed, fmt::format("for {}, {}", call, *breach));
  if (const std::optional<std::string> unlike =
          findUnlikeness(*test_, {*compilation_, errand_.call, outcome}, {*modelHome_, ofModel, answer}))
    return findingOn(outcome, Verdict::Is::Failed, fmt::format("{} {}", call, *unlike));
  const Verdict verdict = judgeConduct(*test_, engine_, outcome);
  if (verdict.is == Verdict::Is::Passed) return std::nullopt;
  return findingOn(outcome, verdict.is, fmt::format("for {}, {}", call, verdict.message));
}

Likeness::Finding Likeness::findingOn(const Outcome& outcome, Verdict::Is is, std::string message) const {
  Finding finding = {{is, std::move(message), errand_.call}, outcome, wordsFor({*compilation_, errand_.call, outcome})};
  finding.outcome.counters = counters_;
  finding.outcome.steps = steps_;
  return finding;
}

void Likeness::addWork(const Outcome& outcome) {
  for (size_t i = 0; i < counters_.size(); ++i) counters_[i] += outcome.counters[i];
  if (!outcome.steps) return;
  const Steps before = steps_.value_or(Steps());
  steps_ = {before.all + outcome.steps->all, before.interpreted + outcome.steps->interpreted};
}

void Likeness::shrinkFrom(Sample sample, Finding finding) {
  simplest_ = std::move(sample);
  failure_ = std::move(finding);
  candidates_.clear();
  partsWithoutGain_ = 0;
}

std::optional<Likeness::Finding> Likeness::askSimpler() {
  while (tried_.size() < kMostSimplerTries) {
    while (!candidates_.empty() && tried_.contains(candidates_.back())) candidates_.pop_back();
    if (!candidates_.empty()) {
      tried_.insert(candidates_.back());
      ask(Awaits::SimplerAnswer, candidates_.back());
      return std::nullopt;
    }
    const size_t parts = countParts(simplest_);
    if (partsWithoutGain_ >= parts) break;
    // The part that has just become simpler gets another turn at once.
    part_ = (part_ + (partsWithoutGain_++ > 0 ? 1 : 0)) % parts;
    candidates_ = simplerIn(part_, simplest_, test_->choices);
    std::reverse(candidates_.begin(), candidates_.end());
  }
  return failure_;
}

std::optional<Likeness::Finding> Likeness::takeSimplerAnswer(const Outcome& answer) {
  if (answer.status != Status::Returned && answer.status != Status::Trapped) return failure_;
  if (!isAnswer(answer)) return askSimpler();
  simplerAnswer_ = answer;
  ask(Awaits::SimplerComparison, candidates_.back());
  return std::nullopt;
}

std::optional<Likeness::Finding> Likeness::takeSimplerComparison(const Outcome& outcome) {
  if (outcome.status != failure_.outcome.status && outcome.status != Status::Returned &&
      outcome.status != Status::Trapped)
    return failure_;
  if (std::optional<Finding> finding = compare(outcome, simplerAnswer_))
    shrinkFrom(candidates_.back(), std::move(*finding));
  return askSimpler();
}

}  // namespace spillway::claims
