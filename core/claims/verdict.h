#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/claims/claims.h"
#include "core/engines/run.h"

namespace spillway {

struct Verdict {
  enum class Is : uint8_t { Passed, Failed, Skipped };

  Is is = Is::Passed;
  std::string message;       // why not: "expected 55, but it returned 54"
  std::optional<Call> call;  // of a `like` that has failed, the simplest on which it does
};

/// "passed", "failed" or "skipped".
std::string_view nameOf(Verdict::Is verdict);

/// For a test without `like`, which takes an Examination.
Verdict judge(const Compilation& compilation, const claims::Test& test, Engine engine, const Outcome& outcome);

/// `file` is the text that has the function, which only a claim about the view `source` needs.
Verdict judge(const Compilation& compilation, const claims::Expectation& expectation, std::string_view file = {});

/// Why an engine has nothing to say about a test.
std::optional<std::string> whyNotRun(const claims::Test& test, Engine engine);

/// What a test says of a call besides its ending: its output, the work that it may take, and, unsaid, that it
/// keeps to the calling convention.
Verdict judgeConduct(const claims::Test& test, Engine engine, const Outcome& outcome);

/// Turns a verdict about, if the test has an `xfail`.
Verdict allowForKnownFault(const claims::Test& test, Engine engine, Status status, Verdict verdict);

bool holds(int64_t value, claims::Bound bound);

/// In any function, the expectation's metric, or the number of lines that have what it seeks.
uint32_t amountIn(const Compilation& compilation, FunctionId function, const claims::StatedExpectation& expectation);

}  // namespace spillway
