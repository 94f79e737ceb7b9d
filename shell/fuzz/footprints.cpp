#include "shell/fuzz/footprints.h"

#include <fmt/format.h>

namespace spillway::fuzz {
namespace {

bool isPlainJump(const object::Function& code, uint32_t instruction) {
  constexpr uint8_t kNearJump = 0xe9;
  constexpr uint8_t kShortJump = 0xeb;
  const uint8_t opcode = code.code[code.instructionOffsets[instruction]];
  return opcode == kNearJump || opcode == kShortJump;
}

/// Whether an instruction does what its line says. The allocator's moves only go by the line that is next to them.
bool doesWorkOf(Op op, object::Purpose purpose) {
  using enum object::Purpose;
  if (op == Op::Call || op == Op::CallAt) return purpose == Call;
  if (op == Op::Ret) return purpose == Return;
  const bool isMove = purpose == LoadConstant || purpose == CountVectors || purpose == Spill || purpose == Reload ||
                      purpose == Move || purpose == Park || purpose == Borrow;
  return !isMove && !isUpkeep(purpose);
}

}  // namespace

Footprints::Footprints(const Compilation& compilation) : compilation_(compilation) {
  for (const FunctionId id : compilation.functionsToShow()) {
    const std::vector<Line>& lines = compilation.function(id).lines;
    withCode_.insert(lines.begin(), lines.end());
  }
}

// The line is the one that the code was given when it was first compiled, without trails.
std::string Footprints::noteInstruction(uint64_t address) {
  const auto [function, number] = *inspect::placeAt(compilation_, address);
  const object::Function& code = compilation_.function(function);
  const object::Instruction& shown = compilation_.describe(function).locations.instructions[number];
  const Line line = code.lines[number];
  if (compilation_.program().lineOf(shown.site.position) != line)
    return fmt::format("runs code that was made for line {}", line.number());
  if (shown.purpose == object::Purpose::AlignLoop) return "";
  run_.insert(line);
  lately_.insert(line);

  const auto latest = latestStops_.find(line);
  if (latest == latestStops_.end()) return "";
  Visit& visit = visits_[latest->second];
  if (!doesWorkOf(visit.op, shown.purpose) || isPlainJump(code, number)) return "";
  visit.hasWorked = true;
  const auto complaint = complaints_.find(latest->second);
  return complaint == complaints_.end() ? "" : complaint->second;
}

StopId Footprints::noteStop(const inspect::RunState& state) {
  if (!state.stop()->isAhead()) {
    lately_.clear();
    announced_.clear();
  }
  // The code of a call goes on once its callee has returned.
  for (const inspect::Frame& frame : state.frames()) announced_.insert(frame.line);
  const inspect::Frame& frame = state.frames().back();
  const Op op = state.program().functions[frame.function].statements[frame.statement].op;
  return latestStops_[frame.line] = visits_.add({op, frame.isInterpreted()});
}

}  // namespace spillway::fuzz
