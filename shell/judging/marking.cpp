#include "shell/judging/marking.h"

#include <optional>
#include <variant>

#include <fmt/format.h>

namespace spillway::shell {
namespace {

TestResult undecided(TestResult result) {
  result.isUndecided = true;
  return result;
}

TestResult failureFor(std::string reason) { return {.verdict = {Verdict::Is::Failed, std::move(reason)}}; }

/// A test holds if one engine passes it and none gets it wrong. One that is only slow has no say.
TestResult markTest(const std::shared_ptr<const Compilation>& compilation, const claims::Test& test,
                    const Allowance& allowance, Examiner& examiner) {
  std::optional<TestResult> finished;
  std::optional<TestResult> late;
  TestResult skipped;
  for (const Engine engine : kFastestEnginesFirst) {
    // The interpreter has no counters, so it cannot stand in for an engine that has.
    const bool cannotTell = late && engine == Engine::Interpreter && !test.counters.empty();
    if (allowance.on(engine) == 0 || cannotTell) continue;
    const TestResult result = examiner.run(engine, compilation, test, allowance.on(engine));
    const bool couldNotRun = result.status == Status::Skipped || result.status == Status::Fault;
    if (result.status == Status::TimedOut) {
      late = result;
      if (finished || engine == Engine::Native) break;
    } else if (result.hasFailed()) {
      return couldNotRun ? undecided(result) : result;
    } else if (couldNotRun) {
      skipped = result;
    } else if (!finished) {
      finished = result;
    }
  }
  if (finished) return *finished;
  if (!late) return undecided(skipped);
  if (!allowance.isTooLittleForKey) return *late;
  late->verdict = {Verdict::Is::Skipped, "it reached the time limit, but so does the key"};
  return undecided(*late);
}

TestResult mark(const course::Key::Entry& entry, size_t index, const Scheme& scheme, Examiner& examiner) {
  const course::Key::Demand& demand = entry.demands[index];
  if (const auto* test = std::get_if<claims::Test>(&demand))
    return markTest(entry.compilation, *test, scheme.allowances[index], examiner);
  if (const auto* expectation = std::get_if<claims::Expectation>(&demand))
    return examiner.check(*entry.compilation, *expectation);
  return failureFor(std::get<Failure>(demand).message);
}

}  // namespace

Findings runAgainst(const Scheme& scheme, const Candidate& submission, Examiner& examiner) {
  const std::vector<claims::Claim>& claims = scheme.key.claims();
  Findings findings;
  if (const Result<Input> input = submission.read()) {
    examiner.allowFor(input->content.source);
    const course::Key::Entry entry = scheme.key.enter(input->content.source, examiner.conditions().compiler);
    for (size_t i = 0; i < claims.size(); ++i) findings.results.push_back(mark(entry, i, scheme, examiner));
  } else {
    findings.results.assign(claims.size(), undecided(failureFor(input.error())));
  }
  for (size_t i = 0; i < claims.size(); ++i) {
    TestResult& result = findings.results[i];
    result.file = submission.name;
    result.line = claims[i].line;
    result.title = claims[i].title;
    result.engine = "key";
    if (result.hasFailed() || result.isUndecided) findings.worsen(ExitStatus::Failed);
  }
  if (examiner.hasSeenFault()) findings.worsen(ExitStatus::InternalFault);
  return findings;
}

}  // namespace spillway::shell
