#pragma once

#include <string>

#include "core/base/json_writer.h"
#include "core/inspect/code/time_report.h"

namespace spillway::render {

/// A table with a line for each stage.
std::string textOf(const inspect::TimeReport& report);

/// An array with an object for each stage.
void writeTimes(JsonWriter& json, const inspect::TimeReport& report);

}  // namespace spillway::render
