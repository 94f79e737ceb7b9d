#include "web/cpu/cpu_table.h"

#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "web/document/words.h"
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

std::string nameOfRow(const CpuResult& result) { return fmt::format("cpu:{}:{}", result.line, result.ending); }

void describeTime(Sheet& sheet, const CpuResult& result, std::string_view lead) {
  if (!result.nanosecondsPerCall) return sheet.text(Phrase(lead) + "not timed", {.tone = Tone::Quiet});
  sheet.text(Phrase(lead) + durationText(*result.nanosecondsPerCall),
             {.name = fmt::format("cpu:time:{}", result.line)});
}

}  // namespace

void describeCpuTable(Sheet& sheet, const CpuAnswer& answer, const TestResults& tests) {
  const auto table = sheet.table("Results on the CPU", {"Test", "On the stepper", "On the CPU", "Time per call"});
  for (const ClaimResult& claim : tests.claims()) {
    const CpuResult* result = resultOn(claim.line, answer);
    if (!result) continue;
    const auto row =
        sheet.row({asCode(claim.title), endingOnStepper(claim), endingOnCpu(*result)}, {.name = nameOfRow(*result)});
    describeTime(sheet, *result, "");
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
    if (result->nanosecondsPerCall) describeTime(sheet, *result, "Time per call: ");
  }
}

void describeTiming(Sheet& sheet, const CpuAnswer& answer) {
  double overhead = 0;
  for (const CpuResult& result : answer.results) overhead = std::max(overhead, result.overheadNanoseconds);
  if (overhead == 0) return;
  sheet.text(fmt::format("Each time is the best of several batches, less what starting any call takes: {}.",
                         durationText(overhead)),
             {.tone = Tone::Quiet});
}

}  // namespace spillway::web
