#pragma once

#include <string_view>
#include <vector>

#include "core/front/source/colours.h"

namespace spillway::bril {

/// No word is reserved, so `add: int = add add add;` is told apart by position.
std::vector<front::ColouredToken> colourLine(std::string_view line);

/// Whether a text has the header of a function in Bril, or is a program in its JSON.
bool recognises(std::string_view text);

}  // namespace spillway::bril
