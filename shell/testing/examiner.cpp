#include "shell/testing/examiner.h"

namespace spillway::shell {
namespace {

// The engines keep their own time. This is for the rest, on a machine that is busy with other things.
constexpr double kGraceSeconds = 5;
constexpr double kSecondsPerMebibyte = 60;

}  // namespace

void Examiner::start(Deadline& deadline) {
  deadline_ = &deadline;
  hasSeenFault_ = false;
  allowFor("");
}

void Examiner::allowFor(std::string_view text) {
  deadline_->extend(request_.timeoutSeconds + kGraceSeconds +
                    kSecondsPerMebibyte * static_cast<double>(text.size()) / limits::kMebibyte);
}

std::vector<TestResult> Examiner::run(const std::shared_ptr<const Compilation>& compilation, const source::Test& test,
                                      bool skipsInterpreter) {
  std::vector<TestResult> results;
  const Call call = callOf(test);
  for (const Engine engine : {Engine::Interpreter, Engine::Stepper, Engine::Native}) {
    if (request_.engine.value_or(engine) != engine || (skipsInterpreter && engine == Engine::Interpreter)) continue;
    allowFor(compilation->text());
    const Outcome outcome = engines_.run(engine, compilation, call, request_.timeoutSeconds);
    hasSeenFault_ = hasSeenFault_ || outcome.status == Status::Fault;
    Verdict verdict = judge(*compilation, test, engine, outcome);
    if (outcome.status == Status::Skipped && request_.requiredLevel >= compilation->options().cpu)
      verdict = {Verdict::Is::Failed, "a native run is required, but " + outcome.message};
    results.push_back({.line = test.line,
                       .title = titleOf(*compilation, test),
                       .engine = std::string(nameOf(engine)),
                       .verdict = std::move(verdict),
                       .ending = describe(*compilation, call, outcome)});
  }
  return results;
}

TestResult Examiner::check(const Compilation& compilation, const source::Expectation& expectation) {
  allowFor(compilation.text());
  return {.line = expectation.line,
          .title = titleOf(compilation, expectation),
          .engine = std::string(kCompiler),
          .verdict = judge(compilation, expectation)};
}

Findings findingsFrom(const Answer& answer, const std::string& subjectName) {
  if (answer.mishap == Mishap::None) return Findings::unpacked(answer.bytes);
  const bool hasHung = answer.mishap == Mishap::Hung;
  const char* message = hasHung ? "reading or compiling it took too long; --timeout allows more"
                                : "Spillway crashed on it. Please report that, with the input";
  return {{{subjectName, 0, "the file is tested", std::string(kCompiler), {Verdict::Is::Failed, message}}},
          hasHung ? ExitStatus::Failed : ExitStatus::InternalFault};
}

}  // namespace spillway::shell
