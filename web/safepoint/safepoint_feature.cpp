#include "web/safepoint/safepoint_feature.h"

#include <span>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/render/safepoints.h"
#include "web/run/program_traits.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

void describeStateTable(Sheet& sheet, const render::StateTable& state, bool hasValues) {
  sheet.subheading(asCode(state.title) + ": " + state.remark);
  if (!state.rows.empty()) {
    std::vector<Phrase> headings = {"Name", "Part", "Type", "Place"};
    if (hasValues) headings.emplace_back("Value");
    const auto table = sheet.table("Values of " + state.title, headings);
    for (const render::StateRow& each : state.rows) {
      const auto row = sheet.row({asCode(each.name), each.part, each.type, asCode(each.place)});
      if (hasValues) sheet.text(asCode(each.value));
    }
  }
  sheet.text(deadWordsOf(state), {.tone = Tone::Quiet});
}

void describeSafepoint(Sheet& sheet, const ShownSafepoint& safepoint) {
  sheet.heading(safepoint.title);
  sheet.text(fmt::format("It has {}.", render::referencesOf(safepoint.report)));
  sheet.text(safepoint.explanation());
  for (const render::StateTable& table : safepoint.tables)
    describeStateTable(sheet, table, safepoint.values != ShownSafepoint::Values::None);
}

}  // namespace

void SafepointFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why, {.tone = Tone::Quiet});
  describeOffers(sheet);
  if (const std::optional<ShownSafepoint> safepoint = shown()) describeSafepoint(sheet, *safepoint);
}

void SafepointFeature::describeOffers(Sheet& sheet) {
  const inspect::FunctionReport& report = function();
  const std::optional<InstructionRef> present = shownInstruction();
  sheet.text(asCode(report.name) + fmt::format(" has {}.", counted(report.safepoints.size(), "safepoint")));
  const auto menu = sheet.menu({"offers", "Choose a safepoint"});
  if (!menu) return;
  for (size_t number = 0; number < report.safepoints.size(); ++number) {
    const inspect::SafepointReport& safepoint = report.safepoints[number];
    const Command offer{fmt::format("offer:{}", number), labelOf(safepoint, report), render::referencesOf(safepoint)};
    if (sheet.item(offer, present && present->index == safepoint.instruction)) select(safepoint);
  }
}

void SafepointFeature::textEdited() { isOfUse_ = mayNeedRuntime(workspace().document()); }

// The interpreter does not use the registers, so they make way for what has become of them.
void SafepointFeature::follow(RunEvent event) {
  const bool hasDeoptimised = event == RunEvent::Arrived && workspace().run().session()->justLeft();
  if (hasDeoptimised && workspace().panels().isOpen("registers")) workspace().panels().open("safepoint");
}

std::string SafepointFeature::whyEmpty() const {
  if (workspace().document().listing().empty()) return "A safepoint's references and frames are shown here.";
  if (shownInstruction() || !function().safepoints.empty()) return "";
  if (function().isAssembly)
    return function().name + " is written in assembly, so the runtime has no map of its frame.";
  return fmt::format(
      "{} has no safepoint: no call, allocation, guard or throw at which the runtime could look at its frame.",
      function().name);
}

std::optional<InstructionRef> SafepointFeature::shownInstruction() const {
  const Attention& attention = workspace().attention();
  for (const InstructionRef at : {attention.explainedInstruction(), attention.selectedInstruction()}) {
    if (workspace().document().listing()[at].safepoint) return at;
  }
  return std::nullopt;
}

std::optional<ShownSafepoint> SafepointFeature::shown() const {
  const std::optional<InstructionRef> at = shownInstruction();
  if (!at) return std::nullopt;
  return ShownSafepoint(workspace().document().listing(), *at, workspace().run().paused());
}

const inspect::FunctionReport& SafepointFeature::function() const {
  return workspace().document().listing()[workspace().attention().selectedInstruction().function];
}

void SafepointFeature::select(const inspect::SafepointReport& offered) {
  workspace().select(InstructionRef{workspace().attention().selectedInstruction().function, offered.instruction});
}

}  // namespace spillway::web
