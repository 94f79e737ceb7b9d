#pragma once

#include <string>
#include <string_view>

#include "core/inspect/code/safepoint_report.h"

namespace spillway::render {

/// "call", "allocation", "collect", "guard", "deopt" or "throw".
std::string_view wordFor(SafepointKind kind);

/// "references rbx, rsp+8", or "no references".
std::string referencesOf(const inspect::SafepointReport& safepoint);

/// Each frame as its function and bci, its three parts as a table, and then its caller.
std::string textOf(const inspect::SafepointReport& safepoint);

}  // namespace spillway::render
