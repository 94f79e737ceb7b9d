#include "core/inspect/run/places.h"

#include <algorithm>
#include <set>

#include "core/inspect/run/shared_lines.h"
#include "core/program/hosts.h"

namespace spillway::inspect {
namespace {

/// A line may have parts of several functions.
std::set<FunctionId> hostsOf(Line line, const Compilation& compilation) {
  const program::Program& program = compilation.program();
  const auto isOnLine = [&](const auto& part) { return program.lineOf(part.position) == line; };
  std::set<FunctionId> hosts;
  for (const FunctionId id : program.functions.ids()) {
    const program::Function& function = program.functions[id];
    if (function.isAssembly()) {
      const std::vector<program::MachineCode::Piece>& pieces = function.machineCode->pieces;
      if (isOnLine(function) || std::any_of(pieces.begin(), pieces.end(), isOnLine)) hosts.insert(id);
      continue;
    }
    if (!isOnLine(function) && std::none_of(function.statements.begin(), function.statements.end(), isOnLine)) continue;
    for (const FunctionId host : program::hostsOf(id, program, compilation.options())) hosts.insert(host);
  }
  return hosts;
}

/// A breakpoint on the label of a function in assembly stops at its first instruction.
std::vector<CodePlace> stopsAtLabel(Line line, const std::set<FunctionId>& hosts, const Compilation& compilation) {
  std::vector<CodePlace> stops;
  for (const FunctionId id : hosts) {
    const program::Function& function = compilation.program().functions[id];
    if (function.isAssembly() && compilation.program().lineOf(function.position) == line) stops.push_back({id, 0});
  }
  return stops;
}

}  // namespace

std::optional<CodePlace> placeAt(const Compilation& compilation, uint64_t address) {
  const std::optional<FunctionId> function = compilation.functionAt(address);
  if (!function) return std::nullopt;
  const auto offset = static_cast<uint32_t>(address - compilation.addressOf(*function));
  return CodePlace{*function, compilation.function(*function).instructionAt(offset)};
}

uint64_t addressOf(const Compilation& compilation, CodePlace place) {
  return compilation.addressOf(place.function) +
         compilation.function(place.function).instructionOffsets[place.instruction];
}

bool isAstray(const Compilation& compilation, CodePlace place, uint64_t address) {
  const program::MachineCode* code = compilation.program().functions[place.function].machineCode.get();
  return code != nullptr && code->pieces[place.instruction].is == program::MachineCode::Piece::Is::Instruction &&
         addressOf(compilation, place) != address;
}

uint32_t statementFrom(const Site& site, const program::Function& function) {
  if (site.isStatement()) return site.statement;
  for (const program::Label& label : function.labels) {
    if (label.position == site.position) return label.statement;
  }
  return 0;
}

LineCode codeOn(const Compilation& compilation, Line line) {
  const program::Program& program = compilation.program();
  const std::set<FunctionId> hosts = hostsOf(line, compilation);
  LineCode code = {hosts.empty() ? LineFate::Empty : LineFate::Removed};
  for (const FunctionId id : hosts) {
    const object::Locations& table = compilation.describe(id).locations;
    for (const object::Stop& stop : table.stops) {
      if (program.lineOf(stop.site.position) == line && !yieldsItsLine(stop, table, program))
        code.stops.push_back({id, stop.instruction});
    }
    for (const uint32_t statement : table.leftToInterpreter) {
      if (program.lineOf(program.functions[id].statements[statement].position) == line)
        code.fate = LineFate::Interpreted;
    }
  }
  if (code.stops.empty()) code.stops = stopsAtLabel(line, hosts, compilation);
  if (!code.stops.empty()) code.fate = LineFate::Compiled;
  return code;
}

}  // namespace spillway::inspect
