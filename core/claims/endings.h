#pragma once

#include <optional>
#include <string>

#include "core/claims/claims.h"
#include "core/engines/run.h"

/// How a call has ended, against how it should have.
namespace spillway::claims {

/// A call that is over.
struct Ended {
  const Compilation& compilation;
  const Call& call;
  const Outcome& outcome;
};

/// "returned 54". Unlike `describe`, it shows the elements of an array.
std::string wordsFor(const Ended& run);

/// The first rule of the calling convention that it has broken, and how.
std::optional<std::string> findViolation(const Test& test, const Ended& run);

/// "expected 55, but it returned 54", unless it has the test's result or trap.
std::optional<std::string> findWrongEnding(const Test& test, const Ended& run);

/// "returned 54, but model returned 55", unless a caller could not tell the two apart.
std::optional<std::string> findUnlikeness(const Test& test, const Ended& run, const Ended& model);

}  // namespace spillway::claims
