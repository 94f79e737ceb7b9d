#pragma once

#include "core/claims/examination.h"
#include "core/front/compile.h"
#include "shell/engines/engines.h"
#include "shell/judging/conditions.h"
#include "shell/judging/results.h"
#include "shell/system/workers.h"

namespace spillway::shell {

/// Runs claims in a worker, whose deadline it keeps moving while all goes well.
class Examiner {
 public:
  explicit Examiner(const Conditions& conditions) : conditions_(conditions) {}

  const Conditions& conditions() const { return conditions_; }

  /// Before a job's first step, which is to read its input.
  void start();
  /// Before compiling, or anything else whose time grows with the text. It holds for the tests that follow too.
  void allowFor(const Sources& sources);

  /// Runs the test on its next engine. The calls of a `like` share the timeout, and so do its model's.
  const Attempt& advance(Examination& exam, double timeoutSeconds);

  Attempt run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const claims::Test& test,
              double timeoutSeconds);

  /// Only the claim's own part of the result is filled in.
  TestResult check(const front::CompiledSource& compilation, const claims::Expectation& expectation) const;

  /// Whether an engine has had a fault of its own in this job.
  bool hasSeenFault() const { return hasSeenFault_; }

 private:
  void allow(double seconds) const;

  const Conditions& conditions_;
  Engines engines_;
  double graceSeconds_ = 0;
  bool hasSeenFault_ = false;
};

/// One for each engine that has had its turn.
std::vector<TestResult> resultsOf(const Examination& exam);

/// What to report of a job, which may have given no answer.
Findings findingsFrom(const Answer& answer, const std::string& candidateName);

}  // namespace spillway::shell
