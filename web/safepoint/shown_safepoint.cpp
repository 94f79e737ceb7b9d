#include "web/safepoint/shown_safepoint.h"

#include <optional>

#include <fmt/format.h>

#include "core/inspect/run/safepoint_values.h"
#include "core/render/safepoints.h"

namespace spillway::web {

ShownSafepoint::ShownSafepoint(const Listing& listing, InstructionRef at, const DebugSession* paused)
    : report(listing[at.function].safepoints[*listing[at].safepoint]),
      function(at.function),
      title(fmt::format("{} in {}, at {:#x}", render::wordFor(report.kind), listing.nameOf(function), report.offset)) {
  const std::optional<inspect::SafepointValues> found =
      paused ? inspect::valuesAt(report, function, paused->debugger()) : std::nullopt;
  tables = found ? render::tablesOf(report, *found, paused->state()) : render::tablesOf(report);
  if (found) values = found->source == inspect::SafepointValues::Source::Machine ? Values::Held : Values::Became;
}

std::string_view ShownSafepoint::explanation() const {
  if (values == Values::Became) return "Deoptimised: each register and slot has become a value of the interpreter's.";
  if (!report.hasLocals)
    return "The interpreter never resumes here, so no locals are recorded. The collector needs only the references.";
  if (values == Values::Held)
    return "The run is at this safepoint. These are the values that the interpreter would be given.";
  return "Where the interpreter would find each value, the innermost frame first.";
}

std::string labelOf(const inspect::SafepointReport& safepoint, const inspect::FunctionReport& function) {
  return fmt::format("{} on line {}", render::wordFor(safepoint.kind),
                     function.instructions[safepoint.instruction].line.number());
}

std::string deadWordsOf(const render::StateTable& table) {
  return table.dead.empty() ? "" : fmt::format("dead: {}", fmt::join(table.dead, ", "));
}

}  // namespace spillway::web
