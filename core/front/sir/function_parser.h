#pragma once

#include <array>
#include <string_view>

#include "core/base/words.h"
#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

constexpr std::array<std::string_view, 10> kItemKeywords = {"func",     "test",   "expect", "options", "class",
                                                            "exercise", "struct", "data",   "const",   "extern"};

/// A field may be called `func` or `test`, but then a colon follows.
inline bool atNextItem(const Reader& reader) {
  return findWord(reader.text(), kItemKeywords) && !reader.followedBy(":");
}

/// Reads a function, from just after `func` to just after its closing brace.
Function parseFunction(Reader& reader);

}  // namespace spillway::sir
