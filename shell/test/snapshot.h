#pragma once

#include <string>
#include <string_view>

#include "core/compile/compilation.h"

namespace spillway::shell {

/// Each function's frame map and listing. It has no line numbers, so that an edit elsewhere leaves it true.
std::string snapshotOf(const Compilation& compilation);

/// Whether a snapshot is of this program's code as it is now, but for calling the runtime by way of r15. Releases
/// before 0.4 did so in every function.
bool differsOnlyInUsingThread(std::string_view stored, const Compilation& compilation);

/// The changes from a stored snapshot to the present one, with a little context; empty if there are none. Line ends,
/// and spaces at the end of a line, make no difference.
std::string differenceBetween(std::string_view stored, std::string_view present);

}  // namespace spillway::shell
