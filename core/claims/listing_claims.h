#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "core/base/diagnostic.h"
#include "core/claims/claims.h"
#include "core/compile/compilation.h"

/// `contains` and `lacks`.
namespace spillway::claims {

/// Reports each text that no listing could hold, since a `lacks` of it could never fail.
void checkListingClaims(std::span<const StatedExpectation> expectations, const program::Draft& program,
                        Diagnostics& diagnostics);

/// The first line of its function's listing that has the expectation's text.
std::optional<std::string_view> findInListing(const Compilation& compilation, const Expectation& expectation);

}  // namespace spillway::claims
