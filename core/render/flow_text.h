#pragma once

#include <string>

#include "core/analysis/liveness.h"
#include "core/inspect/code/stage_report.h"

namespace spillway::render {

std::string textOfFlow(const inspect::StageReport& report);
std::string textOfLiveness(const analysis::Liveness& liveness, const inspect::StageReport& report);
std::string textOfDominance(const inspect::DominanceReport& found, const inspect::StageReport& report);

}  // namespace spillway::render
