#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/compile/compilation.h"

namespace spillway::shell {

enum class SnapshotFormat : uint8_t {
  Code = 1,  // each function's frame map and listing
  Tables,    // also what the code refers to, and all that the runtime is told of it
};

/// It has no line numbers, so that an edit elsewhere leaves it true.
std::string snapshotOf(const Compilation& compilation, SnapshotFormat format = SnapshotFormat::Tables);

/// A stored snapshot is held to what its format has, and no more.
SnapshotFormat formatOfSnapshot(std::string_view stored);

/// Whether a snapshot is of this program's code as it is now, but for calling the runtime by way of r15. Releases
/// before 0.4 did so in every function.
bool differsOnlyInUsingThread(std::string_view stored, const Compilation& compilation);

/// The changes from a stored snapshot to the present one, with a little context; empty if there are none. Line ends,
/// and spaces at the end of a line, make no difference.
std::string differenceBetween(std::string_view stored, std::string_view present);

}  // namespace spillway::shell
