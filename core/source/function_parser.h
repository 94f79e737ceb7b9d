#pragma once

#include <array>
#include <string_view>

#include "core/source/program.h"
#include "core/source/reader.h"

namespace spillway::source {

constexpr std::array<std::string_view, 5> kItemKeywords = {"func", "test", "expect", "options", "class"};

/// Reads a function, from just after `func` to just after its closing brace.
Function parseFunction(Reader& reader);

}  // namespace spillway::source
