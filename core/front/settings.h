#pragma once

#include <string_view>

#include "core/base/sources.h"

namespace spillway::front {

/// Writes an option into the file that sets it already, or else into the first, and changes as little as it can. The
/// texts may have errors. Gives the file that it has changed.
FileId writeSetting(Sources& sources, std::string_view key, std::string_view value);

}  // namespace spillway::front
