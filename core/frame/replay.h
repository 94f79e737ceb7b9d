#pragma once

#include <string>
#include <string_view>

#include "core/base/result.h"

namespace spillway {

/// Replays one JSON line of frame-map operations (`cfg` and `ops`), and gives the line back with the results.
/// What would be a programming error in the compiler is bad input here.
Result<std::string> replayFrame(std::string_view line);

}  // namespace spillway
