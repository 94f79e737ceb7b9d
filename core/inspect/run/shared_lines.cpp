#include "core/inspect/run/shared_lines.h"

#include <algorithm>

#include "core/inspect/run/places.h"

namespace spillway::inspect {
namespace {

bool shareLine(PositionId a, PositionId b, const program::Program& program) {
  return program.lineOf(a) == program.lineOf(b);
}

bool stopsInTurn(FrameId frame, uint32_t statement, const object::Locations& table) {
  return std::any_of(table.stops.begin(), table.stops.end(), [&](const object::Stop& stop) {
    return stop.site.frame == frame && stop.site.statement == statement && !stop.isAhead;
  });
}

}  // namespace

bool goesOnWithLine(uint32_t statement, const program::Function& function, const program::Program& program) {
  const std::vector<program::Statement>& all = function.statements;
  if (statement == 0 || !shareLine(all[statement - 1].position, all[statement].position, program)) return false;
  const auto leadsHere = [&](const program::Label& label) { return label.statement == statement; };
  return std::none_of(function.labels.begin(), function.labels.end(), leadsHere);
}

bool yieldsItsLine(const object::Stop& stop, const object::Locations& table, const program::Program& program) {
  const Site& site = stop.site;
  const program::Function& function = program.functions[table.frames[site.frame].function];
  if (function.isAssembly()) return false;
  uint32_t statement = statementFrom(site, function);
  if (!site.isStatement()) {
    if (!shareLine(site.position, function.statements[statement].position, program)) return false;
    while (!stopsInTurn(site.frame, statement, table)) {
      if (++statement == function.statements.size() || !goesOnWithLine(statement, function, program)) return false;
    }
    return true;
  }
  while (goesOnWithLine(statement, function, program)) {
    if (stopsInTurn(site.frame, --statement, table)) return true;
  }
  return false;
}

}  // namespace spillway::inspect
