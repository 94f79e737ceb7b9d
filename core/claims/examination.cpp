#include "core/claims/examination.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace spillway {
namespace {

// The matrix has some two hundred rounds, and the CPU takes a new process for each call that may misbehave. The
// strides are odd, so that each of two engines that take turns comes to every call.
size_t strideInMatrix(const Compilation& compilation) { return compilation.image()->metadata.mayMisbehave ? 15 : 3; }

}  // namespace

bool ExamRules::uses(Engine engine) const {
  if (engine == Engine::Native && !hasCpu) return false;
  if (engine == Engine::Interpreter && !hasOwnOptions) return false;
  return only.value_or(engine) == engine;
}

Examination::Examination(std::shared_ptr<const Compilation> compilation, const claims::Test& test,
                         const ExamRules& rules)
    : compilation_(std::move(compilation)), test_(&test), rules_(rules) {}

std::optional<Engine> Examination::nextEngine() const {
  if (rules_.stopsAtTimeout && !attempts_.empty() && attempts_.back().status == Status::TimedOut) return std::nullopt;
  size_t tried = attempts_.size();
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper, Engine::Native}) {
    if (rules_.uses(engine) && tried-- == 0) return engine;
  }
  return std::nullopt;
}

const claims::Errand& Examination::errand() {
  if (!test_->model) return onlyErrand_ ? *onlyErrand_ : onlyErrand_.emplace(claims::Errand{compilation_, test_->call});
  if (!questions_) questions_ = std::make_shared<claims::Questions>();
  if (!likeness_)
    likeness_.emplace(compilation_, *test_, *nextEngine(), questions_,
                      rules_.hasOwnOptions ? 1 : strideInMatrix(*compilation_));
  return likeness_->errand();
}

const Attempt* Examination::record(const Outcome& outcome, double seconds) {
  const Engine engine = *nextEngine();
  if (!test_->model) {
    Verdict verdict = judge(*compilation_, *test_, engine, outcome);
    return &conclude({std::move(verdict), outcome, describe(*compilation_, test_->call, outcome)}, seconds);
  }
  std::optional<claims::Likeness::Finding> finding = likeness_->record(outcome, seconds);
  if (!finding) return nullptr;
  finding->verdict = allowForKnownFault(*test_, engine, finding->outcome.status, std::move(finding->verdict));
  return &conclude(std::move(*finding), likeness_->seconds());
}

const Attempt& Examination::conclude(claims::Likeness::Finding finding, double seconds) {
  const Outcome& outcome = finding.outcome;
  if (outcome.status == Status::Skipped && nextEngine() == Engine::Native &&
      rules_.requiredLevel >= compilation_->image()->cpu)
    finding.verdict = {Verdict::Is::Failed, "a native run is required, but " + outcome.message};
  // A machine may well get away with what is undefined, and that mends no known fault.
  if (test_->knownFault && !attempts_.empty() && attempts_.front().isUndefined &&
      attempts_.front().verdict.is == Verdict::Is::Skipped)
    finding.verdict = attempts_.front().verdict;
  likeness_.reset();
  attempts_.push_back({*nextEngine(), std::move(finding.verdict), outcome.status, std::move(finding.ending), seconds,
                       outcome.counters, outcome.steps, outcome.hasExited,
                       outcome.status == Status::Trapped && outcome.trap == Trap::Undefined});
  return attempts_.back();
}

void Examination::excuse(Engine engine, std::string reason) {
  likeness_.reset();
  if (engine == nextEngine()) attempts_.push_back({engine});
  attempts_.back().verdict = {Verdict::Is::Skipped, std::move(reason)};
}

Verdict Examination::verdict() const {
  if (test_->trap == Trap::Undefined && !attempts_.empty()) return attempts_.front().verdict;
  // The interpreter has nothing to say of assembly, so the other engines settle its tests.
  const bool passesOverFirst =
      compilation_->image()->metadata.hasAssembly && attempts_.size() > 1 && attempts_[0].engine == Engine::Interpreter;
  for (const Verdict::Is gravest : {Verdict::Is::Failed, Verdict::Is::Skipped}) {
    const auto first = std::find_if(attempts_.begin() + (passesOverFirst ? 1 : 0), attempts_.end(),
                                    [&](const Attempt& attempt) { return attempt.verdict.is == gravest; });
    if (first == attempts_.end()) continue;
    // What the interpreter finds is true of the program. What only a later engine finds is news about that engine.
    if (first->engine == Engine::Interpreter) return first->verdict;
    const std::string_view where = first->engine == Engine::Native ? "CPU" : nameOf(first->engine);
    return {gravest, fmt::format("on the {}: {}", where, first->verdict.message), first->verdict.call};
  }
  return attempts_.empty() ? Verdict{Verdict::Is::Skipped, "no engine has run it"} : Verdict();
}

}  // namespace spillway
