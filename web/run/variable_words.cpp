#include "web/run/variable_words.h"

#include <fmt/format.h>

#include "core/render/values.h"

namespace spillway::web {
namespace {

using inspect::Storage;

std::string_view whyThereIsNoValue(inspect::Presence presence) {
  if (presence == inspect::Presence::Unassigned) return "No line has assigned it so far in this call.";
  if (presence == inspect::Presence::PerhapsUnassigned)
    return "Only some of the paths to this line assign it, and the code does not record which one was taken.";
  return "It has been assigned, but nothing has its value here: that was never computed, or was no longer needed.";
}

std::string whereItIs(const inspect::RunState& state, const inspect::VariableState& variable) {
  switch (variable.locations.front().is) {
    case Storage::Is::Constant:
      return "It is a constant here, so it needs no place.";
    case Storage::Is::Address:
      return "Each instruction that uses this address computes it, so it needs no place.";
    case Storage::Is::Virtual:
      return "The object was never allocated. Each of its fields is a value of its own.";
    case Storage::Is::Interpreter:
      return "The interpreter keeps it, apart from the machine's registers and stack.";
    case Storage::Is::Register:
    case Storage::Is::Stack:
    case Storage::Is::Heap:
    case Storage::Is::Data:
      break;
  }
  return fmt::format("It is in {}.", fmt::join(render::locationTexts(state, variable), " and "));
}

}  // namespace

std::string contentsOf(const DebugSession& session, const inspect::VariableState& variable) {
  const inspect::Value& value = variable.value;
  if (!variable.isHeld() || value.is != inspect::Value::Is::Bits || !isReference(value.type)) return "";
  const std::optional<size_t> index = session.heap().find(value.bits[0]);
  if (!index) return "";
  const inspect::HeapEntry& entry = session.heap().entries[*index];
  const bool hasElements = isArray(entry.object.type);
  std::vector<std::string> parts;
  for (const inspect::HeapField& field : entry.fields) {
    const std::string name = hasElements ? "" : render::nameOf(session.state().program(), entry.object, field) + ": ";
    parts.push_back(name + render::textOf(session.state(), field));
  }
  if (entry.hasMoreFields) parts.emplace_back("…");
  return fmt::format("{}{}{}", hasElements ? '[' : '{', fmt::join(parts, ", "), hasElements ? ']' : '}');
}

Help helpOnVariable(const DebugSession& session, const inspect::VariableState& variable, bool hexadecimal) {
  const inspect::RunState& state = session.state();
  const std::string declaration =
      fmt::format("{}: {}", variable.declared->name, state.program().typeNameOf(*variable.declared));
  const std::string value = render::textOf(state, variable, hexadecimal);
  if (!variable.isHeld())
    return {fmt::format("{} is {}", declaration, value), std::string(whyThereIsNoValue(variable.presence))};
  const std::string contents = contentsOf(session, variable);
  return {fmt::format("{} = {}", declaration, value),
          contents + (contents.empty() ? "" : "\n") + whereItIs(state, variable)};
}

Help helpOnFrame(const inspect::RunState& state, size_t depth) {
  const inspect::Frame& frame = state.frames()[depth];
  Help help = {fmt::format("{}, line {}", state.functionOf(depth).name, state.program().nameOf(frame.line))};
  if (frame.is == inspect::Frame::Is::Inlined) {
    help.text = fmt::format("It is inlined into {}: no call was made, and it has no stack of its own.",
                            state.functionOf(depth - 1).name);
  } else if (frame.isInterpreted()) {
    help.text = "It was deoptimised, and the interpreter runs the rest of it.";
  }
  if (depth + 1 == state.frames().size() && state.stop() && state.stop()->isAhead()) {
    help.text += help.text.empty() ? "" : "\n";
    help.text +=
        "The optimiser has moved this line's code ahead of its turn, so the source may come to it later, or never.";
  }
  return help;
}

std::string wordsForOwners(const inspect::RunState& state, const std::vector<inspect::Owner>& owners) {
  std::string words;
  for (size_t i = 0; i < owners.size(); ++i) {
    const inspect::Owner& owner = owners[i];
    words +=
        fmt::format("{}{}{}", i == 0 ? "" : " and ", owner.isAddress ? "the address of " : "", owner.declared->name);
    const bool endsFrame = i + 1 == owners.size() || owners[i + 1].depth != owner.depth;
    if (endsFrame) words += " of " + state.program().functions[owner.function].name;
  }
  return words;
}

}  // namespace spillway::web
