#pragma once

#include <string>
#include <string_view>

#include "core/base/json_writer.h"
#include "core/inspect/run/run_state.h"

namespace spillway::render {

/// "step 7, f.sir:9", with a word if the line is ahead of its turn. The state must have frames.
std::string headingOf(const inspect::RunState& state);

/// The innermost frames with their variables, indented, and how many more there are.
std::string textOfFrames(const inspect::RunState& state);

/// An element of the `stops` that `trace --json` prints.
void writeStop(JsonWriter& json, const inspect::RunState& state);

/// The members that say where a run has ended, if that is anywhere: `frames` and `frames_omitted`.
void writeLastFrames(JsonWriter& json, const inspect::RunState& state);

/// "compiled", "interpreted" or "none".
std::string_view nameOf(inspect::LineFate fate);

/// What a breakpoint on such a line has to say, or nothing.
std::string_view warningFor(inspect::LineFate fate);

}  // namespace spillway::render
