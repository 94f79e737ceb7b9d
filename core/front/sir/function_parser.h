#pragma once

#include <array>
#include <string_view>

#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

constexpr std::array<std::string_view, 6> kItemKeywords = {"func", "test", "expect", "options", "class", "exercise"};

/// Reads a function, from just after `func` to just after its closing brace.
Function parseFunction(Reader& reader);

}  // namespace spillway::sir
