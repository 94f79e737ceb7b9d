#pragma once

#include <optional>
#include <string>

#include "core/base/json_writer.h"
#include "core/timing/timing.h"

namespace spillway::timing {

/// "0.9 ns", "25 ms".
std::string durationText(double nanoseconds);

/// "30.0 cycles (29.9 to 30.2), 9.4 ns".
std::string describe(const Spread& spread, const Timing& timing);

/// "2.5 times as long", "3.0 cycles more" or "cannot be told apart".
std::string describe(const Difference& difference);

/// What the figures mean, in a few sentences.
std::string legendFor(const Timing& timing);

// Each writes null for nothing.
void write(JsonWriter& json, const std::optional<Timing>& timing);
void write(JsonWriter& json, const std::optional<Contrast>& contrast);

}  // namespace spillway::timing
