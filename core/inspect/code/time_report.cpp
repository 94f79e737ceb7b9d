#include "core/inspect/code/time_report.h"

#include <algorithm>

namespace spillway::inspect {

TimeReport reportOnTimes(const Stopwatch& stopwatch, std::optional<FunctionId> only) {
  TimeReport report;
  for (const StageTime& part : stopwatch.times()) {
    if (only && part.function != *only) continue;
    std::vector<StageTime>& list = part.isShared ? report.shared : report.stages;
    auto sum = std::find_if(list.begin(), list.end(), [&](const StageTime& each) { return each.stage == part.stage; });
    if (sum == list.end()) sum = list.insert(sum, {part.stage, only.value_or(kNo<FunctionId>), part.isShared});
    sum->runs += part.runs;
    sum->time += part.time;
    report.total += part.time;
  }
  return report;
}

}  // namespace spillway::inspect
