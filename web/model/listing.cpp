#include "web/model/listing.h"

#include <algorithm>

#include <fmt/format.h>

namespace spillway::web {

Listing::Listing(std::shared_ptr<const front::CompiledSource> compilation, decode::Syntax syntax)
    : compilation_(std::move(compilation)) {
  for (const FunctionId function : compilation_->program().functions.ids()) {
    functions_.add(inspect::reportOn(*compilation_, function, syntax));
    rowOf_.add({});
    addRows(function);
  }
  for (const bool areOwn : {true, false}) {
    for (const inspect::FunctionReport& function : functions_) addRemarks(function, areOwn);
  }
}

std::span<const Span> Listing::mentionsOf(const inspect::VariableReport& variable) const {
  return compilation_->outline().functions[variable.function].variables[variable.original].mentions;
}

void Listing::addRemarks(const inspect::FunctionReport& function, bool areOwn) {
  for (const Remark& remark : function.remarks) {
    if ((function.firstLine <= remark.line && remark.line <= function.lastLine) != areOwn) continue;
    remarks_[remark.line].push_back(areOwn ? remark.text : fmt::format("in {}: {}", function.name, remark.text));
  }
}

std::span<const std::string> Listing::remarksOn(uint32_t line) const {
  const auto found = remarks_.find(line);
  return found == remarks_.end() ? std::span<const std::string>() : found->second;
}

void Listing::addRows(FunctionId function) {
  const inspect::FunctionReport& report = functions_[function];
  if (!rows_.empty()) rows_.push_back({Row::Is::Blank, function, 0});
  rows_.push_back({Row::Is::Heading, function, 0});
  for (uint32_t index = 0; index < report.instructions.size(); ++index) {
    const inspect::InstructionReport& instruction = report.instructions[index];
    if (!instruction.label.empty()) rows_.push_back({Row::Is::Label, function, index});
    rowOf_[function].push_back(static_cast<uint32_t>(rows_.size()));
    rows_.push_back({Row::Is::Instruction, function, index});
    if (instruction.safepoint) rows_.push_back({Row::Is::Safepoint, function, index});

    if (instruction.line >= firstOnLine_.size()) firstOnLine_.resize(instruction.line + 1);
    if (!firstOnLine_[instruction.line]) firstOnLine_[instruction.line] = InstructionRef{function, index};
  }
  constexpr uint32_t kBytesPerRow = 8;
  dataRows_.add(render::dataRowsOf(report, kBytesPerRow));
  for (uint32_t index = 0; index < dataRows_[function].size(); ++index)
    rows_.push_back({Row::Is::Data, function, index});
}

bool Listing::holds(InstructionRef at) const {
  return indexOf(at.function) < functions_.size() && at.index < functions_[at.function].instructions.size();
}

InstructionRef Listing::stepFrom(InstructionRef at, ptrdiff_t steps) const {
  const ptrdiff_t direction = steps < 0 ? -1 : 1;
  for (size_t row = rowOf(at) + direction; steps != 0 && row < rows_.size(); row += direction) {
    if (rows_[row].is != Row::Is::Instruction) continue;
    at = {rows_[row].function, rows_[row].index};
    steps -= direction;
  }
  return at;
}

std::vector<uint8_t> Listing::bytes() const {
  std::vector<uint8_t> all;
  for (const inspect::FunctionReport& function : functions_) {
    all.insert(all.end(), function.code.begin(), function.code.end());
    all.insert(all.end(), function.data.begin(), function.data.end());
  }
  return all;
}

std::optional<FunctionId> Listing::functionOn(uint32_t line) const {
  const auto found =
      std::partition_point(functions_.begin(), functions_.end(),
                           [line](const inspect::FunctionReport& function) { return function.lastLine < line; });
  if (found == functions_.end() || found->firstLine > line) return std::nullopt;
  return idAt<FunctionId>(found - functions_.begin());
}

std::optional<InstructionRef> Listing::firstInstructionOn(uint32_t line) const {
  return line < firstOnLine_.size() ? firstOnLine_[line] : std::nullopt;
}

uint32_t slotCount(const inspect::FrameReport& frame) {
  return static_cast<uint32_t>(frame.slots.size() + frame.incoming.size());
}

const inspect::SlotReport& slotAt(const inspect::FrameReport& frame, uint32_t index) {
  return index < frame.slots.size() ? frame.slots[index] : frame.incoming[index - frame.slots.size()];
}

std::optional<uint32_t> slotTouchedBy(const inspect::InstructionReport& instruction,
                                      const inspect::FrameReport& frame) {
  if (instruction.incoming) return static_cast<uint32_t>(frame.slots.size()) + *instruction.incoming;
  return instruction.slot;
}

}  // namespace spillway::web
