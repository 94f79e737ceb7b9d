#pragma once

#include <string>
#include <string_view>

namespace spillway::shell {

/// What a snapshot starts with, before its version.
constexpr std::string_view kSnapshotMark = "; spillway snapshot";

/// `sum.sir` has its snapshot in `sum.snap`.
std::string snapshotPathFor(const std::string& sourcePath);

/// Whether the source that a snapshot is named after is there.
bool hasSourceBeside(const std::string& snapshotPath);

/// Whether a file's first bytes are those of a snapshot. Other tools use the same ending.
bool isSnapshot(std::string_view start);

}  // namespace spillway::shell
