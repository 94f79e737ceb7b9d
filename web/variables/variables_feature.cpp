#include "web/variables/variables_feature.h"

#include <string_view>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/render/values.h"
#include "web/document/words.h"
#include "web/run/program_traits.h"
#include "web/run/run_sheet.h"
#include "web/run/variable_words.h"
#include "web/variables/frame_words.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

Phrase headingOfFrame(const DebugSession& session, size_t depth) {
  const inspect::Frame& frame = session.state().frames()[depth];
  const bool isCompiled = frame.is == inspect::Frame::Is::Compiled;
  return asCode(session.state().functionOf(depth).name) +
         (isCompiled ? "" : fmt::format(", {},", render::nameOf(frame.is))) +
         fmt::format(" {} (depth {})", placeOfFrame(session, depth), withCommas(depth + 1));
}

Phrase valueOfVariable(const DebugSession& session, const VariableList::Entry& variable, bool hexadecimal) {
  const std::string value = render::textOf(session.state(), variable, hexadecimal);
  if (!variable.isHeld()) return toned(Tone::Quiet, value);
  const std::string contents = contentsOf(session, variable);
  return asCode(contents.empty() ? value : value + " " + contents) +
         (variable.hasChanged ? toned(Tone::Accent, ", changed") : Phrase());
}

/// Describes the variables of one frame from `row` on, and returns the row after them.
size_t describeFrame(Sheet& sheet, const Runner& run, size_t row, size_t end) {
  const DebugSession& session = *run.paused();
  const inspect::RunState& state = session.state();
  const VariableList& list = session.variables();
  const size_t depth = list[row].depth;
  sheet.heading(headingOfFrame(session, depth));
  if (!list[row].entry) ++row;
  if (row == end || list[row].depth != depth) return row;

  const auto table =
      sheet.table("Variables of " + state.functionOf(depth).name, {"Variable", "Value", "Type", "Where"});
  for (; row < end && list[row].depth == depth; ++row) {
    const VariableList::Entry& variable = list.entriesAt(depth)[*list[row].entry];
    sheet.row({asCode(variable.declared->name), valueOfVariable(session, variable, run.showsHexadecimal()),
               state.program().typeNameOf(*variable.declared),
               fmt::format("{}", fmt::join(render::locationTexts(state, variable), ", "))});
  }
  return row;
}

}  // namespace

void VariablesFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why, {.tone = Tone::Quiet});
  Runner& run = workspace().run();
  describeHexadecimal(sheet, run, "variables:hex");
  const auto [first, end] = sheet.page("variables", static_cast<size_t>(run.paused()->variables().size()));
  for (size_t row = first; row < end;) row = describeFrame(sheet, run, row, end);
}

bool VariablesFeature::hasSomethingToSay() const { return workspace().run().session() != nullptr; }

void VariablesFeature::textEdited() { mayPrint_ = mayPrint(workspace().document()); }

void VariablesFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) workspace().panels().suggest("variables");
}

std::string VariablesFeature::whyEmpty() const {
  const Runner& run = workspace().run();
  const DebugSession* session = run.paused();
  if (!session)
    return std::string(whyNotPaused(run, "Step through a call to see its variables, and where each one is."));
  if (!session->state().frames().empty()) return "";
  return fmt::format("{} {}. Step back to see its variables.", session->shortCallText(),
                     session->now().outcome() ? session->ending() : session->detour());
}

std::optional<std::string> VariablesFeature::lastPrinted() const {
  constexpr size_t kLongestShown = 200;
  const DebugSession* session = workspace().run().paused();
  if (!session || !mayPrint_) return std::nullopt;
  std::string_view output = session->now().output();
  if (output.ends_with('\n')) output.remove_suffix(1);
  return printable(output.substr(output.rfind('\n') + 1, kLongestShown));
}

void VariablesFeature::select(size_t depth, VariableId variable) {
  workspace().select(subjectOf(workspace().run().paused()->state(), depth, variable));
  // The source stays where the run is, and does not go to the variable's first instruction.
  workspace().attention().takeLineToReveal();
}

}  // namespace spillway::web
