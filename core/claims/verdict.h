#pragma once

#include <string>

#include "core/claims/claims.h"
#include "core/engines/run.h"

namespace spillway {

struct Verdict {
  enum class Is : uint8_t { Passed, Failed, Skipped };

  Is is = Is::Passed;
  std::string message;  // why not: "expected 55, but it returned 54"
};

/// "passed", "failed" or "skipped".
std::string_view nameOf(Verdict::Is verdict);

Verdict judge(const Compilation& compilation, const claims::Test& test, Engine engine, const Outcome& outcome);
Verdict judge(const Compilation& compilation, const claims::Expectation& expectation);

}  // namespace spillway
