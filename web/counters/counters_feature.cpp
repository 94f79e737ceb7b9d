#include "web/counters/counters_feature.h"

#include <fmt/format.h>

#include "web/counters/counter_sites.h"
#include "web/document/words.h"
#include "web/run/program_traits.h"
#include "web/run/run_sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void CountersFeature::describe(Sheet& sheet) {
  // The buttons stay while a move is under way, since one of them has the focus.
  if (workspace().document().listing().empty()) return sheet.text(whyEmpty(), {.tone = Tone::Quiet});
  const Counters all = counts();
  const auto table = sheet.table(fmt::format("Counters: {}", scope()), {"Counter", "Count", "Meaning", "Go to"});
  sheet.row({asCode(kAllocations.name), countText(kAllocations.totalOf(all)), kMeaningOfAllocations, ""});
  for (size_t index = 0; index < all.size(); ++index) describeCounter(sheet, static_cast<Counter>(index), all[index]);
}

void CountersFeature::describeCounter(Sheet& sheet, Counter counter, uint64_t count) {
  const auto row = sheet.row({asCode(nameOf(counter)), countText(count), meaningOf(counter)},
                             {.name = fmt::format("counter:{}", nameOf(counter))});
  const auto buttons = sheet.line();
  for (const Direction direction : {Direction::Forwards, Direction::Backwards}) {
    if (sheet.button(seekCommand(counter, direction))) seek(counter, direction);
  }
}

std::string CountersFeature::countText(uint64_t count) const { return whyEmpty().empty() ? withCommas(count) : "…"; }

void CountersFeature::textEdited() { mayCount_ = mayNeedRuntime(workspace().document()); }

void CountersFeature::writeKeys(ViewKeys& keys) const {
  if (workspace().panels().isOpen("counters")) keys.emplace_back("counters", "1");
}

void CountersFeature::readKeys(const Link& link) {
  if (link["counters"] == "1") workspace().panels().open("counters");
}

std::string_view CountersFeature::whyEmpty() const {
  if (workspace().document().listing().empty()) return "What compiled code counts is shown here.";
  return whyNotPaused(workspace().run(), "");
}

Counters CountersFeature::counts() const {
  const DebugSession* session = workspace().run().paused();
  return session ? session->now().vm().counters(session->now().memory()) : Counters{};
}

std::string_view CountersFeature::scope() const {
  return workspace().run().session() ? "up to this step" : "step a call to count";
}

Command CountersFeature::seekCommand(Counter counter, Direction direction) {
  const std::string_view name = nameOf(counter);
  if (direction == Direction::Forwards) {
    return {.id = fmt::format("forwards:{}", name),
            .label = fmt::format("Run until {} has gone up", name),
            .symbol = Symbol::Forwards};
  }
  return {.id = fmt::format("backwards:{}", name),
          .label = fmt::format("Go back to just before {} last went up", name),
          .symbol = Symbol::Backwards};
}

void CountersFeature::seek(Counter counter, Direction direction) {
  workspace().run().seekCount(counter, direction);
  if (counter == Counter::Collections && workspace().run().session()) workspace().panels().reveal("heap");
}

void CountersFeature::selectNextSite(Counter counter) {
  const std::optional<InstructionRef> next =
      nextSite(sitesOf(counter, workspace().document().listing()), workspace().attention().selectedInstruction());
  if (next) workspace().select(*next);
}

}  // namespace spillway::web
