#include "core/render/trace.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/inspect/run/owners.h"
#include "core/render/json.h"
#include "core/render/values.h"

namespace spillway::render {
namespace {

using inspect::Frame;
using inspect::RunState;
using inspect::VariableState;

constexpr size_t kMostFramesInText = 16;
// A stack overflow ends with hundreds of thousands.
constexpr size_t kMostLastFrames = 100;

std::string_view stateNameOf(inspect::Presence presence) {
  if (presence == inspect::Presence::Held) return "held";
  if (presence == inspect::Presence::Gone) return "optimised_away";
  return presence == inspect::Presence::Unassigned ? "unassigned" : "perhaps_unassigned";
}

// Most of a long function's variables have no value at any one line, so those share a line for each reason.
std::string textOfVariables(const RunState& state, size_t depth) {
  const std::vector<VariableState> variables = inspect::variablesIn(state, depth);
  std::string text;
  for (const VariableState& variable : variables) {
    if (!variable.isHeld()) continue;
    text += fmt::format("    {} = {}  ({})\n", variable.declared->name, textOf(state, variable),
                        fmt::join(locationTexts(state, variable), ", "));
  }
  using enum inspect::Presence;
  for (const inspect::Presence presence : {Gone, PerhapsUnassigned, Unassigned}) {
    std::vector<std::string_view> names;
    for (const VariableState& variable : variables) {
      if (variable.presence == presence) names.push_back(variable.declared->name);
    }
    if (!names.empty()) text += fmt::format("    {}: {}\n", wordsFor(presence), fmt::join(names, ", "));
  }
  return text;
}

// Nothing says what type it has. An address or a float means nothing in decimal.
std::string textOfRegister(const RunState& state, Reg reg) {
  const WideBits bits = state.machine().registers().whole(reg);
  if (classOf(reg) == RegisterClass::Vector) return fmt::format("0x{:016x}{:016x}", bits[1], bits[0]);
  const auto number = static_cast<int64_t>(bits[0]);
  return fits<int32_t>(number) && !state.isAddressInProgram(bits[0]) ? std::to_string(number)
                                                                     : fmt::format("{:#x}", bits[0]);
}

void writePlace(JsonWriter& json, const RunState& state, Line line) {
  writeLine(json, line, state.program().files[line.file()]);
  if (const program::Upstream* origin = state.program().upstreamOf(line)) writeUpstream(json, *origin);
}

void writeVariable(JsonWriter& json, const RunState& state, const VariableState& variable) {
  json.member("name", variable.declared->name);
  json.member("type", state.program().typeNameOf(*variable.declared));
  json.memberOrNull("value", variable.isHeld() ? textOf(state, variable) : "");
  json.member("state", stateNameOf(variable.presence));
  json.key("locations").array(variable.locations, [&](const auto& location) { json.value(textOf(state, location)); });
}

void writeFrame(JsonWriter& json, const RunState& state, size_t depth) {
  json.member("function", state.functionOf(depth).name);
  writePlace(json, state, state.frames()[depth].line);
  json.member("kind", nameOf(state.frames()[depth].is));
  json.key("variables").objects(inspect::variablesIn(state, depth), [&](const VariableState& variable) {
    writeVariable(json, state, variable);
  });
}

void writeInnermost(JsonWriter& json, const RunState& state, size_t count) {
  json.key("frames").array([&] {
    for (size_t i = 1; i <= count; ++i) json.object([&] { writeFrame(json, state, state.frames().size() - i); });
  });
}

}  // namespace

std::string headingOf(const RunState& state) {
  const Line line = state.frames().back().line;
  const bool isAhead = state.stop() && state.stop()->isAhead();
  const program::Upstream* origin = state.program().upstreamOf(line);
  return fmt::format("step {}, {}:{}{}{}", state.machine().steps(), state.program().files[line.file()], line.number(),
                     origin == nullptr ? "" : " (" + origin->text() + ")", isAhead ? ", ahead of its turn" : "");
}

std::string textOfFrames(const RunState& state) {
  const size_t omitted = state.frames().size() - std::min(state.frames().size(), kMostFramesInText);
  std::string text;
  for (size_t depth = state.frames().size(); depth-- > omitted;) {
    const Frame& frame = state.frames()[depth];
    const std::string kind = frame.is == Frame::Is::Compiled ? "" : fmt::format(", {}", nameOf(frame.is));
    text +=
        fmt::format("  in {}, {}{}\n", state.functionOf(depth).name, state.program().describeLine(frame.line), kind);
    text += textOfVariables(state, depth);
    for (const Reg reg : depth + 1 == state.frames().size() ? inspect::registersReadAt(state) : std::vector<Reg>())
      text += fmt::format("    {} = {}\n", nameOf(reg), textOfRegister(state, reg));
  }
  return omitted == 0 ? text : text + fmt::format("  and {} further out\n", counted(omitted, "call"));
}

void writeStop(JsonWriter& json, const RunState& state) {
  json.object([&] {
    json.member("step", state.machine().steps());
    writePlace(json, state, state.frames().back().line);
    if (state.stop()->isAhead()) json.member("ahead", true);
    writeInnermost(json, state, state.frames().size());
    if (!state.activations().back().isAssembly) return;
    json.key("registers").object([&] {
      for (const Reg reg : inspect::registersReadAt(state)) json.member(nameOf(reg), textOfRegister(state, reg));
    });
  });
}

void writeLastFrames(JsonWriter& json, const RunState& state) {
  const size_t count = std::min(state.frames().size(), kMostLastFrames);
  writeInnermost(json, state, count);
  json.member("frames_omitted", state.frames().size() - count);
}

std::string_view nameOf(inspect::LineFate fate) {
  if (fate == inspect::LineFate::Compiled) return "compiled";
  return fate == inspect::LineFate::Interpreted ? "interpreted" : "none";
}

std::string_view warningFor(inspect::LineFate fate) {
  if (fate == inspect::LineFate::Empty) return "this line has no code, since there is no statement on it";
  if (fate == inspect::LineFate::Removed) return "this line has no code of its own, so compiled code never stops here";
  return "";
}

}  // namespace spillway::render
