#include "core/render/times.h"

#include <fmt/format.h>

namespace spillway::render {
namespace {

double microsecondsOf(std::chrono::nanoseconds time) { return std::chrono::duration<double, std::micro>(time).count(); }

std::string timeRowsOf(const std::vector<StageTime>& stages, std::chrono::nanoseconds total) {
  std::string text;
  for (const StageTime& each : stages) {
    const double share = total.count() == 0 ? 0 : microsecondsOf(each.time) / microsecondsOf(total);
    text += fmt::format("  {:<22} {:>12.1f} {:>5.1f}% {:>7}\n", each.stage, microsecondsOf(each.time), 100 * share,
                        each.runs);
  }
  return text;
}

}  // namespace

std::string textOf(const inspect::TimeReport& report) {
  std::string text = fmt::format("{:<24} {:>12} {:>6} {:>7}\n", "stage", "microseconds", "share", "runs");
  text += timeRowsOf(report.stages, report.total);
  if (!report.shared.empty()) text += "called on by those, and timed apart\n" + timeRowsOf(report.shared, report.total);
  return text + fmt::format("{:<24} {:>12.1f}\n", "total", microsecondsOf(report.total));
}

void writeTimes(JsonWriter& json, const inspect::TimeReport& report) {
  std::vector<StageTime> all = report.stages;
  all.insert(all.end(), report.shared.begin(), report.shared.end());
  json.objects(all, [&](const StageTime& each) {
    json.member("stage", each.stage);
    json.member("shared", each.isShared);
    json.member("runs", each.runs);
    json.member("nanoseconds", each.time.count());
  });
}

}  // namespace spillway::render
