#pragma once

#include "core/analysis/liveness.h"
#include "core/base/json_writer.h"
#include "core/inspect/code/stage_report.h"

/// Each writes the members of its view's object. Blocks and values go by their names, which are distinct.
namespace spillway::render {

void writeFlow(JsonWriter& json, const inspect::StageReport& report);
void writeLiveness(JsonWriter& json, const analysis::Liveness& liveness, const inspect::StageReport& report);
void writeDominance(JsonWriter& json, const inspect::DominanceReport& found, const inspect::StageReport& report);

}  // namespace spillway::render
