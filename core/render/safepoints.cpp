#include "core/render/safepoints.h"

#include <vector>

#include <fmt/format.h>

#include "core/render/places.h"

namespace spillway::render {
namespace {

std::string stateRowOf(std::string_view part, std::string_view name, const inspect::PlaceReport& place) {
  return fmt::format("      {:<7}{:<14} {:<8} {}\n", part, name, place.type.name, textOf(place.location));
}

std::string tableOfFrame(const inspect::FrameStateReport& frame, bool isCaller) {
  std::string text = fmt::format("    {}{}, bci {}, line {}{}{}\n", isCaller ? "inlined into " : "", frame.name,
                                 frame.bci, frame.line.number(), frame.rethrows ? ", rethrow" : "",
                                 frame.catches ? ", catches " + frame.catches->name : "");
  for (const inspect::LocalReport& local : frame.locals)
    text += stateRowOf(&local == frame.locals.data() ? "locals" : "", local.name, local);
  for (size_t i = 0; i < frame.stack.size(); ++i)
    text += stateRowOf(i == 0 ? "stack" : "", std::to_string(i), frame.stack[i]);
  for (const inspect::LockReport& lock : frame.locks)
    text += stateRowOf(&lock == frame.locks.data() ? "locks" : "", "slot " + textOf(lock.slot.address), lock.owner);
  return text;
}

}  // namespace

std::string_view wordFor(SafepointKind kind) {
  switch (kind) {
    case SafepointKind::Call:
      return "call";
    case SafepointKind::Allocation:
      return "allocation";
    case SafepointKind::Collect:
      return "collect";
    case SafepointKind::Guard:
      return "guard";
    case SafepointKind::Deopt:
      return "deopt";
    case SafepointKind::Throw:
      break;
  }
  return "throw";
}

std::string referencesOf(const inspect::SafepointReport& safepoint) {
  std::vector<std::string> locations;
  for (const inspect::Location& reference : safepoint.references) locations.push_back(textOf(reference));
  return locations.empty() ? "no references" : fmt::format("references {}", fmt::join(locations, ", "));
}

std::string textOf(const inspect::SafepointReport& safepoint) {
  std::string text =
      fmt::format("  {:>4x}  {}: {}\n", safepoint.offset, wordFor(safepoint.kind), referencesOf(safepoint));
  for (const inspect::FrameStateReport& frame : safepoint.frames)
    text += tableOfFrame(frame, &frame != safepoint.frames.data());
  for (size_t i = 0; i < safepoint.objects.size(); ++i) {
    text += fmt::format("    virtual:{} is a {}\n", i, safepoint.objects[i].type.name);
    for (const inspect::FieldReport& field : safepoint.objects[i].fields) text += stateRowOf("", field.name, field);
  }
  return text;
}

}  // namespace spillway::render
