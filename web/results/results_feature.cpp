#include "web/results/results_feature.h"

#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/engines/call_text.h"
#include "web/document/test_summary.h"
#include "web/run/run_sheet.h"
#include "web/sheet/sheet.h"
#include "web/workspace/roles.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void ResultsFeature::describe(Sheet& sheet) {
  describeStop(sheet);
  const std::vector<ResultEntry> all = entries();
  if (all.empty()) return sheet.text(invitation(), {.tone = Tone::Quiet});
  const auto [first, end] = sheet.page("entries", all.size());
  const auto list = sheet.list();
  for (size_t index = first; index < end; ++index) {
    const ResultEntry& entry = all[index];
    // Beside errors, the verdicts of an earlier text would be heard as this one's.
    if (entry.claim && workspace().document().hasErrors()) break;
    const auto item = sheet.group({.name = entry.name});
    entry.message ? describeMessage(sheet, entry) : describeClaim(sheet, entry);
  }
}

std::string ResultsFeature::invitation() const {
  return fmt::format("To check a function, add a line such as “{}”. To try it, type a call in the stepping bar.",
                     workspace().document().sampleTest());
}

void ResultsFeature::describeStop(Sheet& sheet) {
  TestResults& tests = workspace().document().tests();
  if (tests.isRunning() && sheet.button({"stop", "Stop the tests", "Skip those that have not ended"})) tests.stop();
}

void ResultsFeature::describeMessage(Sheet& sheet, const ResultEntry& entry) {
  const Phrase kind = entry.isError() ? toned(Tone::Bad, "Error") : toned(Tone::Warning, "Warning");
  const std::string place = fmt::format("{}, column {}", entry.place, entry.message->column);
  sheet.text(kind + " on " + linkToLine(sheet, entry, place) + ": " + entry.title());
}

void ResultsFeature::describeClaim(Sheet& sheet, const ResultEntry& entry) {
  const ClaimResult& claim = *entry.claim;
  const Phrase link = linkToLine(sheet, entry, entry.place);
  sheet.text(asCode(claim.title) + ", " + link + ": " + phraseForVerdict(claim.verdict));
  sheet.text(detailOf(claim), {.tone = toneOf(claim.verdict)});
  sheet.code(claim.output);
  if (entry.onCpu) sheet.text(summaryOf(*entry.onCpu), {.tone = toneOf(entry.onCpu->verdict)});
  if (entry.isTest() && sheet.button(stepCommand(entry))) stepThrough(entry);
}

Phrase ResultsFeature::linkToLine(const Sheet& sheet, const ResultEntry& entry, const std::string& words) {
  const std::string id = "go:" + (entry.message ? entry.name : entry.key);
  if (sheet.pressed() == id) goTo(entry);
  return action(id, words);
}

std::vector<ResultEntry> ResultsFeature::entries() const {
  const CpuTester* cpu = workspace().find<CpuTester>();
  return resultEntriesOf(workspace().document(), cpu ? cpu->answer() : nullptr);
}

bool ResultsFeature::isCurrent(const ResultEntry& entry) const {
  const Document& document = workspace().document();
  return entry.message ? !document.isBehind() : document.isListingCurrent();
}

void ResultsFeature::goTo(const ResultEntry& entry) {
  if (!isCurrent(entry)) return;
  const FileId file = entry.line().file();
  const TextBuffer& text = workspace().document().files()[file].editor.buffer();
  workspace().goTo(file, entry.message ? entry.message->span.offset : text.lineRange(entry.line().number() - 1).end);
}

Command ResultsFeature::stepCommand(const ResultEntry& test) {
  const std::optional<Objection>& objection = test.claim->objection;
  return {.id = "debug:" + test.key,
          .label = objection ? fmt::format("Watch what the machine does on line {}", objection->line.number())
                             : "Step through the test on " + test.place,
          .symbol = Symbol::Forwards};
}

void ResultsFeature::stepThrough(const ResultEntry& test) {
  if (!isCurrent(test)) return;
  const std::shared_ptr<const Compilation> compilation = workspace().document().compilation();
  const std::optional<Objection> objection = test.claim->objection;
  if (!workspace().run().start(callTextOf(*compilation, objection ? objection->call : test.claim->call()))) return;
  if (objection) search_.emplace(compilation, *objection);
}

Progress ResultsFeature::workUntil(Clock::time_point deadline) {
  if (!search_) return {};
  if (!search_->advanceUntil(deadline)) return {.hasMore = true};
  const std::optional<VisitSearch::Place> place = search_->found();
  const std::string remark = search_->remark();
  search_.reset();
  if (place) workspace().run().steer().seek(place->step, place->stop);
  workspace().run().announceArrival();
  if (!remark.empty()) workspace().notices().post({Notice::Is::NoCode, remark});
  return {.hasNews = true};
}

std::string_view ResultsFeature::title() const { return workspace().document().hasErrors() ? "Errors" : ""; }

// Errors come before all else in the card, and cover a run's variables only until they are mended.
void ResultsFeature::textEdited() {
  search_.reset();
  Panels& panels = workspace().panels();
  if (workspace().document().hasErrors()) {
    coversVariables_ |= panels.isOpen("variables");
    panels.open("tests");
  } else if (std::exchange(coversVariables_, false) && workspace().run().isUnderWay()) {
    panels.open("variables");
  }
}

void ResultsFeature::follow(RunEvent event) {
  if (event != RunEvent::Arrived) search_.reset();
  if (event == RunEvent::Ended) workspace().panels().open("tests");
}

}  // namespace spillway::web
