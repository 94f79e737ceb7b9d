#pragma once

#include <string>
#include <string_view>

#include "web/intervals/interval_lanes.h"

namespace spillway::web {

/// "n", "what will be n", "an earlier n" or "a temporary".
std::string tenantOf(const Lane& lane, const Lane::Bar& bar);
/// "n is in rdi".
std::string whereaboutsOf(const Lane& lane, const Lane::Bar& bar);
/// Why a value is in the frame, or nothing.
std::string reasonFor(const Lane::Bar& bar, const inspect::IntervalReport& intervals);

/// "Spill 1 of 2: n, to rsp+8.", and why.
std::string accountOfSpill(uint32_t index, const inspect::IntervalReport& intervals);

/// "Pressure: at most 5 live, for 4 general registers".
std::string summaryOf(const inspect::PressureReport& pressure);

}  // namespace spillway::web
