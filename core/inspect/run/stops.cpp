#include "core/inspect/run/stops.h"

#include <algorithm>

#include "core/inspect/run/shared_lines.h"

namespace spillway::inspect {
namespace {

uint32_t callsInlinedAt(const Site& site, const object::Locations& table) {
  uint32_t count = 0;
  for (FrameId frame = site.frame; table.frames[frame].isInlined(); frame = table.frames[frame].call.frame) ++count;
  return count;
}

// The interpreter runs no callee itself, so each of its frames that has an interpreted caller was inlined.
uint32_t callsInlinedIn(const interp::Interpreter& interpreter) {
  uint32_t count = 0;
  while (!interpreter.positionAt(interpreter.depth() - 1 - count).hasCompiledCaller) ++count;
  return count;
}

std::vector<Stop> interpretersStops(const Compilation& compilation, const stepper::Machine& machine) {
  const interp::Interpreter& interpreter = *machine.vm().interpreter();
  const interp::Interpreter::Position at = interpreter.positionAt(interpreter.depth() - 1);
  const program::Program& program = compilation.program();
  const program::Function& function = program.functions[at.function];
  if (at.hasStarted || goesOnWithLine(at.statement, function, program)) return {};
  return {{program.lineOf(function.statements[at.statement].position), depthOf(compilation, machine)}};
}

std::optional<uint32_t> previousInstructionOf(FunctionId function, const Compilation& compilation,
                                              const stepper::Machine& machine) {
  const std::optional<CodePlace> place = placeAt(compilation, machine.previousRip());
  return place && place->function == function ? std::optional(place->instruction) : std::nullopt;
}

// The label of a function is its header, if that has a line to itself.
std::vector<Stop> assemblysStops(const Compilation& compilation, CodePlace place, const stepper::Machine& machine) {
  const program::Program& program = compilation.program();
  const Line label = program.lineOf(program.functions[place.function].position);
  const Depth depth = {machine.calls().size()};
  std::vector<Stop> stops;
  for (const object::Stop& stop : compilation.describe(place.function).locations.stopsAt(place.instruction)) {
    const Line line = program.lineOf(stop.site.position);
    if (place.instruction == 0 && label != line) stops.push_back({label, depth, &stop, true});
    stops.push_back({line, depth, &stop});
  }
  return stops;
}

}  // namespace

Depth depthOf(const Compilation& compilation, const stepper::Machine& machine) {
  const size_t calls = machine.calls().size();
  if (machine.vm().isInterpreting() && machine.vm().interpreter()->depth() > 0)
    return {calls, callsInlinedIn(*machine.vm().interpreter())};
  const std::optional<CodePlace> place = placeAt(compilation, machine.registers().rip);
  if (!place) return {calls};
  const object::Locations& table = compilation.describe(place->function).locations;
  return {calls, callsInlinedAt(table.instructions[place->instruction].site, table)};
}

std::vector<Stop> stopsOf(const Compilation& compilation, const stepper::Machine& machine) {
  // A trap leaves the machine where it was, but that is no second visit.
  if (machine.outcome() || machine.calls().hasLostTrack()) return {};
  if (machine.vm().isInterpreting()) return interpretersStops(compilation, machine);
  const std::optional<CodePlace> place = placeAt(compilation, machine.registers().rip);
  if (!place || isAstray(compilation, *place, machine.registers().rip)) return {};
  if (compilation.isAssembly(place->function)) return assemblysStops(compilation, *place, machine);
  const object::Locations& table = compilation.describe(place->function).locations;
  std::vector<Stop> stops;
  for (const object::Stop& stop : table.stopsAt(place->instruction)) {
    if (yieldsItsLine(stop, table, compilation.program())) continue;
    if (!table.counts(stop, previousInstructionOf(place->function, compilation, machine))) continue;
    const Depth depth = {machine.calls().size(), callsInlinedAt(stop.site, table)};
    stops.push_back({compilation.program().lineOf(stop.site.position), depth, &stop, !stop.site.isStatement()});
  }
  return stops;
}

std::vector<uint64_t> addressesOf(const Compilation& compilation, const std::set<Line>& lines) {
  std::vector<uint64_t> addresses;
  for (const Line line : lines) {
    for (const CodePlace place : codeOn(compilation, line).stops) addresses.push_back(addressOf(compilation, place));
  }
  std::sort(addresses.begin(), addresses.end());
  return addresses;
}

}  // namespace spillway::inspect
