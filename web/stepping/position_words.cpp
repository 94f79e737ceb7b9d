#include "web/stepping/position_words.h"

#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/render/values.h"
#include "web/document/words.h"

namespace spillway::web {
namespace {

Phrase lineAndFunction(const DebugSession& session, const Document& document) {
  const inspect::RunState& state = session.state();
  if (state.frames().empty()) return session.now().outcome() ? Phrase() : Phrase(" It " + session.detour() + ".");
  const Line line = session.line();
  const std::vector<std::string_view> lines = linesOf(document.listed()->text(line.file()));
  Phrase words =
      " In " + asCode(state.functionOf(state.frames().size() - 1).name) + ", " + state.program().describeLine(line);
  if (line.exists() && line.number() <= lines.size()) words += ": " + asCode(trimmed(lines[line.number() - 1]));
  return words + ".";
}

Phrase nextInstruction(const DebugSession& session, const Listing& listing) {
  if (!session.here()) return {};
  return (session.hasFailed() ? " Instruction: " : " Next instruction: ") + asCode(listing[*session.here()].text) + ".";
}

Phrase changedVariables(const DebugSession& session, bool hexadecimal) {
  constexpr size_t kMostNamed = 3;
  const inspect::RunState& state = session.state();
  if (state.frames().empty()) return {};
  Phrase words;
  size_t named = 0;
  for (const VariableList::Entry& variable : session.variables().entriesAt(state.frames().size() - 1)) {
    if (!variable.hasChanged) continue;
    if (named++ == kMostNamed) return words + ", and more.";
    words += (named == 1 ? " Now " : ", ") + asCode(variable.declared->name) + " is " +
             asCode(render::textOf(state, variable, hexadecimal));
  }
  return named == 0 ? words : words + ".";
}

}  // namespace

std::string progressOf(const DebugSession& session) {
  const stepper::Timeline& timeline = session.timeline();
  return fmt::format("step {} of {}{}", withCommas(timeline.progress()), withCommas(timeline.furthestStep()),
                     timeline.endIsKnown() ? "" : " or more");
}

Phrase whereaboutsOf(const Runner& run, const Document& document) {
  const DebugSession& session = *run.paused();
  const std::string& remark = session.remark();
  Phrase words = fmt::format("Step {}{}{}.", withCommas(session.now().steps()), remark.empty() ? "" : ", ", remark);
  words += lineAndFunction(session, document);
  if (run.stride() == Stride::Instruction) words += nextInstruction(session, document.listing());
  return words + changedVariables(session, run.showsHexadecimal());
}

}  // namespace spillway::web
