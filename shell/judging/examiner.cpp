#include "shell/judging/examiner.h"

#include "shell/system/deadline.h"
#include "shell/system/processor_time.h"

namespace spillway::shell {
namespace {

/// The engines keep their own time. This is for the rest.
double graceFor(std::string_view text) {
  constexpr double kGraceSeconds = 5;
  constexpr double kSecondsPerMebibyte = 60;
  return kGraceSeconds + kSecondsPerMebibyte * static_cast<double>(text.size()) / limits::kMebibyte;
}

}  // namespace

void Examiner::start() {
  hasSeenFault_ = false;
  allowFor("");
}

void Examiner::allowFor(std::string_view text) const { deadline::extend(conditions_.timeoutSeconds + graceFor(text)); }

TestResult Examiner::run(Engine engine, const std::shared_ptr<const Compilation>& compilation,
                         const program::Test& test, double timeoutSeconds) {
  // A native run is another process's work, which this one only waits for.
  engine == Engine::Native ? deadline::lift() : deadline::extend(timeoutSeconds + graceFor(compilation->text()));
  const Call call = callOf(test);
  const Outcome outcome = engines_.run(engine, compilation, call, timeoutSeconds);
  allowFor(compilation->text());
  hasSeenFault_ = hasSeenFault_ || outcome.status == Status::Fault;

  TestResult result = resultFor(*compilation, test, nameOf(engine));
  result.verdict = judge(*compilation, test, engine, outcome);
  if (outcome.status == Status::Skipped && conditions_.requiredLevel >= compilation->options().cpu)
    result.verdict = {Verdict::Is::Failed, "a native run is required, but " + outcome.message};
  result.status = outcome.status;
  result.seconds = engines_.secondsOfLastRun();
  result.ending = describe(*compilation, call, outcome);
  return result;
}

TestResult Examiner::check(const Compilation& compilation, const program::Expectation& expectation) const {
  allowFor(compilation.text());
  const double start = processorSeconds();
  TestResult result = resultFor(compilation, expectation, kCompiler);
  result.verdict = judge(compilation, expectation);
  result.seconds = processorSeconds() - start;
  return result;
}

TestResult resultFor(const Compilation& compilation, const program::Claim& claim, std::string_view engine) {
  return {.line = claim.line, .title = titleOf(compilation, claim), .engine = std::string(engine)};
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
