#include "core/inspect/run/places.h"

#include <algorithm>

#include "core/compile/stages.h"
#include "core/ssa/compiled_region.h"

namespace spillway::inspect {
namespace {

std::optional<FunctionId> functionOn(uint32_t line, const Compilation& compilation) {
  for (const FunctionId id : compilation.functionsToShow()) {
    const program::Function& function = compilation.program().functions[id];
    if (compilation.program().lineOf(function.position) <= line &&
        line <= compilation.program().lineOf(function.statements.back().position))
      return id;
  }
  return std::nullopt;
}

std::vector<uint32_t> linesLeftToInterpreter(const program::Function& function, const Compilation& compilation) {
  std::vector<bool> isCompiled(function.statements.size());
  for (const std::optional<ssa::Stretch>& stretch : ssa::findCompiledRegion(function, compilation.options())) {
    if (stretch) std::fill_n(isCompiled.begin() + stretch->statements.first, stretch->statements.count, true);
  }
  std::vector<uint32_t> lines;
  for (const program::Block& block : function.flow.blocks) {
    for (uint32_t i = block.statements.first; block.isReachable && i < block.statements.end(); ++i) {
      if (!isCompiled[i]) lines.push_back(compilation.program().lineOf(function.statements[i].position));
    }
  }
  return lines;
}

/// Code that is out of line, pads, or undoes the frame belongs to a line that has begun already.
bool continuesLine(emit::Purpose purpose) {
  using enum emit::Purpose;
  return purpose == RareCase || purpose == Trap || purpose == AllocationStub || purpose == Deoptimise ||
         purpose == FreeFrame || purpose == RestoreRegister || purpose == AlignLoop;
}

}  // namespace

std::optional<Place> placeAt(const Compilation& compilation, uint64_t address) {
  const std::optional<FunctionId> function = compilation.functionAt(address);
  if (!function) return std::nullopt;
  const CompiledFunction& compiled = compilation.stagesOf(*function);
  const uint32_t instruction =
      compiled.instructionAt(static_cast<uint32_t>(address - compilation.addressOf(*function)));
  return Place{*function, instruction, compiled.code.lines[instruction]};
}

uint64_t addressOf(const Compilation& compilation, FunctionId function, uint32_t instruction) {
  return compilation.addressOf(function) + compilation.stagesOf(function).code.machine.instructionOffsets[instruction];
}

std::optional<uint32_t> firstStoppingLineFrom(const Compilation& compilation, uint32_t line) {
  const std::optional<FunctionId> id = functionOn(line, compilation);
  if (!id) return std::nullopt;
  const program::Function& function = compilation.program().functions[*id];
  std::optional<uint32_t> best;
  const auto consider = [&](const std::vector<uint32_t>& lines) {
    for (const uint32_t each : lines) {
      if (line <= each && each <= best.value_or(compilation.program().lineOf(function.statements.back().position)))
        best = each;
    }
  };
  consider(compilation.stagesOf(*id).code.lines);
  consider(linesLeftToInterpreter(function, compilation));
  return best;
}

// Where code may have been copied, it is better to stop twice on one line than to run past a copy.
std::vector<Place> arrivalsAt(const Compilation& compilation, uint32_t line) {
  const bool mayHaveCopies = compilation.options().opt >= 2;
  std::vector<Place> places;
  for (const FunctionId id : compilation.functionsToShow()) {
    const emit::Code& code = compilation.stagesOf(id).code;
    bool isFirst = true;
    for (uint32_t i = 0; i < code.lines.size(); ++i) {
      if (code.lines[i] != line) continue;
      if (isFirst || (mayHaveCopies && code.lines[i - 1] != line && !continuesLine(code.provenance[i].purpose)))
        places.push_back({id, i, line});
      isFirst = false;
    }
  }
  return places;
}

}  // namespace spillway::inspect
