#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/claims/verdict.h"

namespace spillway::course {

/// Whether it is easier to meet with less code: it forbids a text, or bounds a size or a count from above.
bool setsLimit(const claims::StatedExpectation& expectation);

/// A function of the C library that computes something for these functions of a submission, but not for the key's. It
/// has no code to count, and a call of it is one step.
std::optional<std::string> findBorrowedWork(const program::Program& submission, const program::Program& key,
                                            std::span<const std::string> functions);

/// Judges an expectation so that nothing is gained by moving work to a callee. If it sets a limit,
/// then what the function's callees have of that counts too, as far as they have more than those of the key's function.
Verdict judgeWithHelpers(const Compilation& submission, std::string_view text, const claims::Expectation& expectation,
                         const Compilation& key, std::optional<FunctionId> keys);

}  // namespace spillway::course
