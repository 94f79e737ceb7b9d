#pragma once

#include <string_view>

namespace spillway {

/// Ends the process on a broken invariant of our own. Bad input never comes here: it is a Diagnostic.
[[noreturn]] void internalFault(std::string_view what);

/// States an invariant. It is checked in every build, since wrong machine code is worse than none.
constexpr void require(bool holds, const char* what) {
  if (!holds) internalFault(what);
}

}  // namespace spillway
