#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/diagnostic.h"
#include "core/compile/compilation.h"

/// `contains` and `lacks`.
namespace spillway {

/// Reports each text that no listing could hold, since a `lacks` of it could never fail.
void checkListingClaims(const program::Program& program, std::span<const std::string> otherFunctions,
                        Diagnostics& diagnostics);

/// The first line of its function's listing that has the expectation's text.
std::optional<std::string_view> findInListing(const Compilation& compilation, const program::Expectation& expectation);

}  // namespace spillway
