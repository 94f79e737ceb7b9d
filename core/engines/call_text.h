#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/engines/run.h"

namespace spillway {

/// A call as the user types it, and as a link keeps it: "sum(10)". The compilation must have no errors.
Result<Call> parseCallText(const Compilation& compilation, std::string_view text);

/// The items of a list, without the spaces around them. A comma between brackets or quotes parts none.
std::vector<std::string> splitAtCommas(std::string_view text);

}  // namespace spillway
