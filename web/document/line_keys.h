#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/sources.h"

/// A line in a link, or in the name of a widget: `7` in the first file, and `max.s:7` in another.
namespace spillway::web {

std::string keyOf(Line line, const Sources& sources);

/// The first file may be named too. The line need not be within its file.
std::optional<Line> lineWithKey(std::string_view key, const Sources& sources);

}  // namespace spillway::web
