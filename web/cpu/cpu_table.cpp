#include "web/cpu/cpu_table.h"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "core/timing/words.h"
#include "web/run/run_sheet.h"

namespace spillway::web {
namespace {

Phrase endingOnStepper(const ClaimResult& claim) {
  if (!claim.onStepper) return toned(Tone::Quiet, claim.verdict ? "not run" : "running…");
  if (claim.onStepper->is == Verdict::Is::Skipped) return phraseForVerdict(claim.onStepper);
  return phraseForVerdict(claim.onStepper) + ": " + claim.ending;
}

// Why a test failed says how it ended too.
Phrase endingOnCpu(const CpuResult& result) {
  const bool hasPassed = result.verdict.is == Verdict::Is::Passed;
  return phraseForVerdict(result.verdict) + ": " + (hasPassed ? result.ending : result.verdict.message);
}

std::string nameOfRow(const CpuResult& result) { return fmt::format("cpu:{}:{}", result.line.number(), result.ending); }

void describeTimes(Sheet& sheet, const CpuResult& result) {
  const timing::Timing& timing = *result.timing;
  sheet.text("Latency: " + describe(timing.latency, timing),
             {.name = fmt::format("cpu:time:{}", result.line.number())});
  sheet.text("Throughput: " + describe(timing.throughput, timing));
  if (!result.timingRemark.empty()) sheet.text("Note that " + result.timingRemark + ".", {.tone = Tone::Quiet});
}

void describeLackOfTime(Sheet& sheet, const CpuResult& result) {
  sheet.text("not timed: " + result.timingRemark, {.tone = Tone::Quiet});
}

}  // namespace

void describeCpuTable(Sheet& sheet, const CpuAnswer& answer, const TestResults& tests) {
  const auto table = sheet.table("Results on the CPU", {"Test", "On the stepper", "On the CPU", "Time per call"});
  for (const ClaimResult& claim : tests.claims()) {
    const CpuResult* result = resultOn(claim.line, answer);
    if (!result) continue;
    const auto row =
        sheet.row({asCode(claim.title), endingOnStepper(claim), endingOnCpu(*result)}, {.name = nameOfRow(*result)});
    const auto cell = sheet.group();
    result->timing ? describeTimes(sheet, *result) : describeLackOfTime(sheet, *result);
  }
}

void describeCpuList(Sheet& sheet, const CpuAnswer& answer, const TestResults& tests) {
  const auto list = sheet.list();
  for (const ClaimResult& claim : tests.claims()) {
    const CpuResult* result = resultOn(claim.line, answer);
    if (!result) continue;
    const auto item = sheet.group({.name = nameOfRow(*result)});
    sheet.text(asCode(claim.title));
    sheet.text("On the stepper, " + endingOnStepper(claim));
    sheet.text("On the CPU, " + endingOnCpu(*result));
    if (result->timing) describeTimes(sheet, *result);
  }
}

void describeTiming(Sheet& sheet, const CpuAnswer& answer) {
  const auto isTimed = [](const CpuResult& result) { return result.timing.has_value(); };
  const auto first = std::find_if(answer.results.begin(), answer.results.end(), isTimed);
  if (first != answer.results.end()) sheet.text(legendFor(*first->timing), {.tone = Tone::Quiet});
}

}  // namespace spillway::web
