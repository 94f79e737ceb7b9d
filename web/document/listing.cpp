#include "web/document/listing.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/program/hosts.h"

namespace spillway::web {

Listing::Listing(std::shared_ptr<const front::CompiledSource> compilation, decode::Syntax syntax)
    : compilation_(std::move(compilation)), syntax_(syntax), reports_(compilation_->program().functions.size()) {
  for (const FunctionId function : functions()) {
    const std::vector<Line>& lines = codeOf(function).lines;
    for (uint32_t index = 0; index < lines.size(); ++index) {
      if (lines[index] >= firstOnLine_.size()) firstOnLine_.resize(lines[index] + 1);
      if (!firstOnLine_[lines[index]]) firstOnLine_[lines[index]] = InstructionRef{function, index};
    }
  }
}

const inspect::FunctionReport& Listing::operator[](FunctionId function) const {
  if (!reports_[function]) {
    const auto start = std::chrono::steady_clock::now();
    reports_[function] = inspect::reportOn(*compilation_, function, syntax_);
    timeSpent_ += std::chrono::steady_clock::now() - start;
  }
  return *reports_[function];
}

void Listing::gatherRemarksAbout(FunctionId function) const {
  for (const FunctionId host : program::hostsOf(function, compilation_->program(), compilation_->options())) {
    const std::string prefix = host == function ? "" : fmt::format("in {}: ", nameOf(host));
    for (const Remark& remark : (*this)[host].remarks) {
      if (functionOn(remark.line) == function) remarks_[remark.line].push_back(prefix + remark.text);
    }
  }
}

std::span<const std::string> Listing::remarksOn(Line line) const {
  const std::optional<FunctionId> function = functionOn(line);
  if (function && remarkedOn_.insert(*function).second) gatherRemarksAbout(*function);
  const auto found = remarks_.find(line);
  return found == remarks_.end() ? std::span<const std::string>() : found->second;
}

std::span<const Span> Listing::mentionsOf(const inspect::VariableReport& variable) const {
  const auto& written = compilation_->outline().functions[variable.function].variables;
  if (indexOf(variable.original) >= written.size()) return {};
  return written[variable.original].mentions;
}

bool Listing::holds(InstructionRef at) const {
  return indexOf(at.function) < functionCount() && std::cmp_less(at.index, instructionCountOf(at.function));
}

InstructionRef Listing::stepFrom(InstructionRef at, ptrdiff_t steps) const {
  const auto countOf = [this](uint32_t function) { return instructionCountOf(idAt<FunctionId>(function)); };
  uint32_t function = indexOf(at.function);
  ptrdiff_t index = static_cast<ptrdiff_t>(at.index) + steps;
  while (index < 0 && function > 0) index += countOf(--function);
  while (index >= countOf(function) && function + 1 < functionCount()) index -= countOf(function++);
  return {idAt<FunctionId>(function), static_cast<uint32_t>(std::clamp<ptrdiff_t>(index, 0, countOf(function) - 1))};
}

std::vector<uint8_t> Listing::bytes() const {
  std::vector<uint8_t> all;
  for (const FunctionId id : functions()) {
    const object::Function& function = codeOf(id);
    all.insert(all.end(), function.code.begin(), function.code.end());
    all.insert(all.end(), function.data.begin(), function.data.end());
  }
  return all;
}

std::optional<FunctionId> Listing::functionOn(Line line) const {
  if (empty()) return std::nullopt;
  const program::Program& program = compilation_->program();
  const auto endsBefore = [&](const program::Function& each) {
    return program.lineOf(each.statements.back().position) < line;
  };
  const auto found = std::partition_point(program.functions.begin(), program.functions.end(), endsBefore);
  if (found == program.functions.end() || program.lineOf(found->position) > line) return std::nullopt;
  return idAt<FunctionId>(found - program.functions.begin());
}

std::optional<InstructionRef> Listing::firstInstructionOn(Line line) const {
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
