#pragma once

#include <string>
#include <string_view>

#include "core/base/json_writer.h"
#include "core/compile/allocator_run.h"

namespace spillway::render {

/// What stands in for the graphs of a function that is too large to colour.
constexpr std::string_view kTooLargeToColour = "This function is too large to colour, so linear scan has allocated it.";

/// Each graph, and each step of the allocator that ran.
std::string interferenceView(const AllocatorRun& run);
/// The same, as an object.
void writeInterference(JsonWriter& json, const AllocatorRun& run);
/// The first graph of each class, with the places that its values had in the end.
std::string interferenceDot(const AllocatorRun& run, std::string_view title);

}  // namespace spillway::render
