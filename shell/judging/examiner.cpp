#include "shell/judging/examiner.h"

#include <optional>
#include <utility>

#include "core/engines/call_text.h"
#include "shell/system/deadline.h"
#include "shell/system/processor_time.h"

namespace spillway::shell {
namespace {

/// The engines keep their own time. This is for the rest.
double graceFor(const Sources& sources) {
  constexpr double kGraceSeconds = 5;
  constexpr double kSecondsPerMebibyte = 60;
  return kGraceSeconds + kSecondsPerMebibyte * static_cast<double>(sizeOf(sources)) / limits::kMebibyte;
}

/// A result whose verdict is yet to be given.
TestResult resultFor(const claims::Claim& claim, std::string_view engine) {
  return {.line = claim.line, .title = claim.title, .engine = std::string(engine)};
}

}  // namespace

void Examiner::start() {
  hasSeenFault_ = false;
  allowFor({});
}

void Examiner::allowFor(const Sources& sources) {
  graceSeconds_ = graceFor(sources);
  allow(conditions_.timeoutSeconds);
}

void Examiner::allow(double seconds) const { deadline::extend(seconds + graceSeconds_); }

const Attempt& Examiner::advance(Examination& exam, double timeoutSeconds) {
  const Engine engine = *exam.nextEngine();
  if (std::optional<std::string> reason = whyNotRun(exam.test(), engine)) {
    exam.excuse(engine, std::move(*reason));
    return exam.attempts().back();
  }
  const Attempt* attempt = nullptr;
  while (attempt == nullptr) {
    const claims::Errand& errand = exam.errand();
    // A native run is another process's work, which this one only waits for.
    engine == Engine::Native ? deadline::lift() : allow(timeoutSeconds);
    const Outcome outcome = engines_.run(engine, errand.compilation, errand.call, timeoutSeconds - errand.secondsUsed);
    allow(conditions_.timeoutSeconds);
    hasSeenFault_ = hasSeenFault_ || outcome.status == Status::Fault;
    attempt = exam.record(outcome, engines_.secondsOfLastRun());
  }
  return *attempt;
}

Attempt Examiner::run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const claims::Test& test,
                      double timeoutSeconds) {
  Examination exam(compilation, test, {.only = engine, .requiredLevel = conditions_.rules.requiredLevel});
  return advance(exam, timeoutSeconds);
}

TestResult Examiner::check(const front::CompiledSource& compilation, const claims::Expectation& expectation) const {
  allow(conditions_.timeoutSeconds);
  const double start = processorSeconds();
  TestResult result = resultFor(expectation, kCompiler);
  result.verdict = judge(compilation, expectation, compilation.textWith(expectation.function));
  result.seconds = processorSeconds() - start;
  return result;
}

std::vector<TestResult> resultsOf(const Examination& exam) {
  std::vector<TestResult> results;
  for (const Attempt& attempt : exam.attempts()) {
    TestResult& result = results.emplace_back(resultFor(exam.test(), nameOf(attempt.engine)));
    result.verdict = attempt.verdict;
    result.status = attempt.status;
    result.seconds = attempt.seconds;
    result.ending = attempt.ending;
    if (attempt.verdict.call) result.call = callTextOf(*exam.compilation(), *attempt.verdict.call);
  }
  return results;
}

Findings findingsFrom(const Answer& answer, const std::string& candidateName) {
  if (answer.mishap == Mishap::None) return Findings::unpacked(answer.bytes);
  const bool hasHung = answer.mishap == Mishap::Hung;
  const char* message = hasHung ? "reading or compiling it took too long; --timeout allows more"
                                : "Spillway crashed on it. Please report that, with the input";
  TestResult result = {candidateName, 0, "the file is tested", std::string(kCompiler), {Verdict::Is::Failed, message}};
  result.isUndecided = true;
  return {{std::move(result)}, hasHung ? ExitStatus::Failed : ExitStatus::InternalFault};
}

}  // namespace spillway::shell
