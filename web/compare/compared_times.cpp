#include "web/compare/compared_times.h"

#include <algorithm>
#include <vector>

#include "core/timing/words.h"
#include "web/workspace/roles.h"

namespace spillway::web {
namespace {

Phrase phraseForDifference(const timing::Difference& difference) {
  if (!difference.isClear) return toned(Tone::Quiet, describe(difference));
  return toned(difference.cycles < 0 ? Tone::Good : Tone::Warning, describe(difference));
}

void describeBothTimes(Sheet& sheet, const CpuResult& result) {
  if (!result.timing) return sheet.text("It was not timed: " + result.timingRemark + ".", {.tone = Tone::Quiet});
  if (!result.pinned || !result.againstPinned)
    return sheet.text("This call could not be timed in the pinned text.", {.tone = Tone::Quiet});
  const timing::Timing& pinned = *result.pinned;
  const timing::Timing& now = *result.timing;
  if (!result.timingRemark.empty()) sheet.text("Note that " + result.timingRemark + ".", {.tone = Tone::Quiet});
  const auto table = sheet.table("Its time on the CPU", {"On the CPU", "Pinned", "Now", "Now against pinned"});
  sheet.row({"Latency", describe(pinned.latency, pinned), describe(now.latency, now),
             phraseForDifference(result.againstPinned->latency)},
            {.name = "compared:latency"});
  sheet.row({"Throughput", describe(pinned.throughput, pinned), describe(now.throughput, now),
             phraseForDifference(result.againstPinned->throughput)},
            {.name = "compared:throughput"});
}

}  // namespace

void ComparedTimes::describe(Sheet& sheet, Workspace& workspace, FunctionId function, const Sources& pinned) {
  CpuTester* cpu = workspace.find<CpuTester>();
  if (cpu == nullptr || !workspace.host().hasServer()) return;
  std::vector<const claims::Test*> tests;
  for (const claims::Test& test : workspace.document().listed()->claims().tests) {
    if (test.call.function == function) tests.push_back(&test);
  }
  if (tests.empty()) return;

  const auto group = sheet.group({.name = "compared:times"});
  const CpuAnswer* answer = cpu->answer();
  if (cpu->isWaiting()) return sheet.status("Timing both on the CPU…", {.tone = Tone::Quiet, .isBusy = true});
  if (answer != nullptr && answer->pinned != pinned) answer = nullptr;
  if (answer != nullptr && answer->failure.empty()) {
    const CpuResult* result = resultOn(chooseTest(sheet, tests).line, *answer);
    if (result != nullptr) describeBothTimes(sheet, *result);
    return;
  }
  if (answer != nullptr) sheet.status(answer->failure, {.tone = Tone::Bad});
  const Command timeBoth = {.id = "compared:time",
                            .label = "Time both on my CPU",
                            .hint = "Run its tests' calls in both texts, in turns",
                            .isEnabled = !workspace.document().hasErrors()};
  if (sheet.button(timeBoth)) cpu->ask();
}

const claims::Test& ComparedTimes::chooseTest(Sheet& sheet, std::span<const claims::Test* const> tests) {
  const auto isChosen = [&](const claims::Test* test) { return test->title == chosenTitle_; };
  const auto found = std::find_if(tests.begin(), tests.end(), isChosen);
  const claims::Test& chosen = found != tests.end() ? **found : *tests[0];
  if (tests.size() == 1) return chosen;
  std::vector<Sheet::Alternative> alternatives;
  for (const claims::Test* test : tests) alternatives.push_back({test->title});
  if (const auto picked = sheet.choice({"compared:test", "Test"}, alternatives, chosen.title))
    chosenTitle_ = tests[*picked]->title;
  return chosen;
}

}  // namespace spillway::web
