#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/sources.h"

/// Naming a line of one of several files.
namespace spillway::web {

/// For a reader: "line 7", or where there are several files "line 7 of max.s".
std::string placeOf(Line line, const Sources& sources);

/// For a link, or the name of a widget: `7` in the first file, and `max.s:7` in another.
std::string keyOf(Line line, const Sources& sources);

/// The first file may be named too. The line need not be within its file.
std::optional<Line> lineWithKey(std::string_view key, const Sources& sources);

}  // namespace spillway::web
