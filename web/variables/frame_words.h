#pragma once

#include <cstddef>
#include <string>

#include "web/document/relatives.h"
#include "web/run/debug_session.h"

namespace spillway::web {

/// "is at line 9", "waits at line 4".
std::string placeOfFrame(const DebugSession& session, size_t depth);

/// The frame's line, in the function whose code it runs.
Subject lineOfFrame(const inspect::RunState& state, size_t depth);

}  // namespace spillway::web
