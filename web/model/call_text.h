#pragma once

#include <string>
#include <string_view>

#include "core/driver/run.h"

/// A call as the user types it, and as a link keeps it: "sum(10)".
namespace spillway::web {

/// The compilation must have no errors.
Result<Call> parseCallText(const Compilation& compilation, std::string_view text);

/// A call to start from: the first test's, or else the first function's with zeros. Empty if there is no function.
std::string proposeCall(const Compilation& compilation);

}  // namespace spillway::web
