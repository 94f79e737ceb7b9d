#pragma once

#include <optional>
#include <string>

#include "core/base/diagnostic.h"
#include "core/claims/claims.h"

/// `avoids`.
namespace spillway::claims {

/// Reports each name that means nothing in the program that states the claim, since avoiding it could never fail.
void checkAvoided(const StatedExpectation& expectation, const program::Draft& program, Diagnostics& diagnostics);

/// "it uses 'mul' on line 7, through 'helper'", if it uses anything that it should avoid.
std::optional<std::string> findAvoided(const Expectation& expectation, const program::Draft& program);

}  // namespace spillway::claims
