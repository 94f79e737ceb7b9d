#pragma once

#include <optional>
#include <string_view>

#include "core/claims/verdict.h"

namespace spillway::course {

/// Judges an expectation so that nothing is gained by moving work to a callee. If it sets a limit, or forbids a text,
/// then what the function's callees have of that counts too, as far as they have more than those of the key's function.
Verdict judgeWithHelpers(const Compilation& submission, std::string_view text, const claims::Expectation& expectation,
                         const Compilation& key, std::optional<FunctionId> keys);

}  // namespace spillway::course
