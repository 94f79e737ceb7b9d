#include "shell/judging/marking.h"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/course/marking.h"
#include "core/course/workbench.h"

namespace spillway::shell {
namespace {

using course::Mark;

Mark undecided(Verdict verdict) { return {.verdict = std::move(verdict), .isUndecided = true}; }

Mark markFor(const Attempt& attempt) {
  return {.verdict = attempt.verdict, .hasExited = attempt.hasExited, .seconds = attempt.seconds};
}

/// One test of one submission. It holds if one engine passes it and none gets it wrong. One that is only slow has no
/// say.
class Hearing {
 public:
  Hearing(const course::BoundTest& bound, const Allowance& allowance, Examiner& examiner)
      : bound_(bound), allowance_(allowance), examiner_(examiner) {
    const bool canBeInterpreted = allowance.on(Engine::Interpreter) > 0 && !bound.compilation->program().hasAssembly();
    if (bound.compilation->image()->metadata.mayMisbehave)
      witness_ = canBeInterpreted ? Engine::Interpreter : Engine::Stepper;
  }

  Mark hold() {
    for (const Engine engine : kFastestEnginesFirst) {
      if (allowance_.on(engine) == 0 || (late_ && !isNeeded(engine))) continue;
      const Attempt attempt = runOn(engine);
      const bool couldNotRun = attempt.status == Status::Skipped || attempt.status == Status::Fault;
      if (attempt.status == Status::TimedOut) {
        late_ = attempt;
        if (engine == Engine::Native) break;
      } else if (attempt.verdict.is == Verdict::Is::Failed) {
        return couldNotRun ? undecided(attempt.verdict) : markFor(withCause(attempt));
      } else if (couldNotRun) {
        skipped_ = attempt.verdict;
      } else {
        if (!settled_ && bound_.test.canBeSettledBy(engine)) settled_ = attempt;
        if (witness_ == engine) witness_.reset();
      }
    }
    return conclusion();
  }

 private:
  Attempt runOn(Engine engine) { return examiner_.run(engine, bound_.compilation, bound_.test, allowance_.on(engine)); }

  bool isNeeded(Engine engine) const { return witness_ == engine || (!settled_ && bound_.test.canBeSettledBy(engine)); }

  // Where a machine only crashes, the interpreter can say why. Of assembly, the stepper can name the rule it breaks.
  Attempt withCause(const Attempt& failure) {
    if (!witness_ || witness_ == failure.engine || allowance_.on(*witness_) == 0) return failure;
    if (witness_ == Engine::Stepper && !bound_.compilation->program().hasAssembly()) return failure;
    const Attempt cause = runOn(*witness_);
    const bool failsAlike = cause.verdict.is == Verdict::Is::Failed && cause.status == failure.status;
    return (witness_ == Engine::Interpreter ? cause.isUndefined : failsAlike) ? cause : failure;
  }

  Mark conclusion() const {
    if (settled_ && !witness_) return markFor(*settled_);
    if (late_ && !allowance_.isTooLittleForKey) return markFor(*late_);
    if (late_) return undecided({Verdict::Is::Skipped, "it reached the time limit, but so does the key"});
    if (settled_)
      return undecided(
          {Verdict::Is::Skipped, "a program with pointers or assembly could forge the CPU's verdict alone"});
    return undecided(skipped_.value_or(Verdict{Verdict::Is::Skipped, "no engine that is in use can check all of it"}));
  }

  const course::BoundTest& bound_;
  const Allowance& allowance_;
  Examiner& examiner_;
  /// With pointers a program can reach into its driver, or into what reports the CPU's verdict. So it must also pass
  /// where that shows, and not by being too slow to tell.
  std::optional<Engine> witness_;
  std::optional<Attempt> settled_;
  std::optional<Attempt> late_;
  std::optional<Verdict> skipped_;
};

std::vector<Mark> markAll(course::Marking& marking, const Scheme& scheme, Examiner& examiner) {
  while (const std::optional<course::Marking::Errand> errand = marking.next()) {
    const course::BoundTest& bound = *errand->bound;
    const Allowance& allowance = scheme.allowances[errand->claim];
    if (errand->isWatched) {
      const double seconds = std::max(allowance.on(Engine::Stepper), examiner.conditions().timeoutSeconds);
      marking.recordWatched(examiner.run(Engine::Stepper, bound.compilation, bound.test, seconds));
    } else {
      marking.record(Hearing(bound, allowance, examiner).hold());
    }
  }
  examiner.allowFor(marking.entry().source().sources());
  return marking.marks();
}

Advice adviceFor(const course::Key& key, const course::Entry& entry, const std::vector<Mark>& marks,
                 std::string_view linkBase) {
  Advice advice;
  if (std::all_of(marks.begin(), marks.end(), [](const Mark& mark) { return mark.isEarned(); })) return advice;
  if (!entry.source().ok()) advice.error = entry.source().describeFirstError();
  const std::optional<size_t> first = findFirstToMend(key, marks);
  const course::Demand* demand = first ? &key.demands()[*first] : nullptr;
  if (first) advice.call = marks[*first].call;
  advice.isFromHiddenClaim = first && demand->claim().isHidden;
  const Link link = workbenchFor(key, entry, demand, advice.call);
  advice.opensAtCall = !link["run"].empty();
  if (const Result<std::string> written = writeLink(link, linkBase)) advice.link = *written;
  return advice;
}

}  // namespace

Findings runAgainst(const Scheme& scheme, const Candidate& submission, Examiner& examiner, std::string_view linkBase) {
  const std::vector<course::Demand>& demands = scheme.key.demands();
  Findings findings;
  std::vector<Mark> marks;
  const auto isSmaller = [](const Sources& a, const Sources& b) { return sizeOf(a) < sizeOf(b); };
  if (const Result<Input> input = submission.read()) {
    examiner.allowFor(std::max(input->sources(), scheme.key.sources(), isSmaller));
    course::Marking marking(scheme.key, input->sources(), examiner.conditions().compiler);
    marks = markAll(marking, scheme, examiner);
    if (!linkBase.empty()) findings.advice = adviceFor(scheme.key, marking.entry(), marks, linkBase);
  } else {
    marks.assign(demands.size(), undecided({Verdict::Is::Failed, input.error()}));
    findings.advice.whyUnread = input.error();
  }
  for (size_t i = 0; i < demands.size(); ++i) {
    const claims::Claim& claim = demands[i].claim();
    TestResult& result = findings.results.emplace_back(
        TestResult{submission.name, claim.line, claim.title, "key", std::move(marks[i].verdict)});
    result.isUndecided = marks[i].isUndecided;
    result.seconds = marks[i].seconds;
    if (result.verdict.call) result.call = marks[i].call;
    if (result.hasFailed() || result.isUndecided) findings.worsen(ExitStatus::Failed);
  }
  if (examiner.hasSeenFault()) findings.worsen(ExitStatus::InternalFault);
  return findings;
}

}  // namespace spillway::shell
