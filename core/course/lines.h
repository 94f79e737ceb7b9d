#pragma once

#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"

namespace spillway::course {

struct Line {
  Span span;     // without its line end
  uint32_t end;  // after it
};

std::vector<Line> linesOf(std::string_view text);

/// Without the spaces, tabs and no-break spaces at either end.
std::string_view trimmed(std::string_view text);

}  // namespace spillway::course
