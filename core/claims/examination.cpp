#include "core/claims/examination.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace spillway {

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

const Attempt& Examination::record(const Outcome& outcome, double seconds) {
  const Engine engine = *nextEngine();
  const bool isMissed = outcome.status == Status::Skipped && rules_.requiredLevel >= compilation_->options().cpu;
  Verdict verdict = isMissed ? Verdict{Verdict::Is::Failed, "a native run is required, but " + outcome.message}
                             : judge(*compilation_, *test_, engine, outcome);
  attempts_.push_back({engine, std::move(verdict), outcome.status, describe(*compilation_, call(), outcome), seconds});
  return attempts_.back();
}

void Examination::excuse(Engine engine, std::string reason) {
  if (engine == nextEngine()) attempts_.push_back({engine});
  attempts_.back().verdict = {Verdict::Is::Skipped, std::move(reason)};
}

Verdict Examination::verdict() const {
  for (const Verdict::Is gravest : {Verdict::Is::Failed, Verdict::Is::Skipped}) {
    const auto first = std::find_if(attempts_.begin(), attempts_.end(),
                                    [&](const Attempt& attempt) { return attempt.verdict.is == gravest; });
    if (first == attempts_.end()) continue;
    // What the interpreter finds is true of the program. What only a later engine finds is news about that engine.
    if (first->engine == Engine::Interpreter) return first->verdict;
    const std::string_view where = first->engine == Engine::Native ? "CPU" : nameOf(first->engine);
    return {gravest, fmt::format("on the {}: {}", where, first->verdict.message)};
  }
  return attempts_.empty() ? Verdict{Verdict::Is::Skipped, "no engine has run it"} : Verdict();
}

}  // namespace spillway
