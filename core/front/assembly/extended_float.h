#pragma once

#include <optional>
#include <string_view>

#include "core/front/assembly/literals.h"

namespace spillway::assembly {

/// The nearest 80-bit float to a valid literal in lower case without a sign, unless it has over a thousand digits.
/// It is worked out exactly, since `long double` is another type on each host.
std::optional<WideNumber> extendedFloat(std::string_view literal);

}  // namespace spillway::assembly
