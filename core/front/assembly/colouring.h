#pragma once

#include <string_view>
#include <vector>

#include "core/front/assembly/dialect.h"
#include "core/front/source/colours.h"

namespace spillway::assembly {

/// The tokens of one line, which may hold any bytes. A line of GNU's may be in either syntax.
std::vector<front::ColouredToken> colourLine(std::string_view line, Dialect dialect);

}  // namespace spillway::assembly
