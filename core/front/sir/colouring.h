#pragma once

#include <string_view>
#include <vector>

#include "core/front/source/colours.h"

namespace spillway::sir {

using front::ColouredToken;
using front::Role;

/// The tokens of one line, which may hold any bytes. No word is reserved, so `len = len a` is told apart by position.
std::vector<ColouredToken> colourLine(std::string_view line);

}  // namespace spillway::sir
