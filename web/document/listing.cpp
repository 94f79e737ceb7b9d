#include "web/document/listing.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/program/hosts.h"

namespace spillway::web {
namespace {

template <class Extent>
bool comesBefore(Line line, const Extent& extent) {
  return line < extent.first;
}

}  // namespace

Listing::Listing(std::shared_ptr<const front::CompiledSource> compilation, decode::Syntax syntax)
    : compilation_(std::move(compilation)), syntax_(syntax), reports_(compilation_->program().functions.size()) {
  for (const FunctionId function : functions()) {
    const std::vector<Line>& lines = codeOf(function).lines;
    const program::Program& program = compilation_->program();
    const program::Function& written = program.functions[function];
    const Line header = program.lineOf(written.position);
    Extent extent{header, header, function};
    if (!written.statements.empty()) extent.last = program.lineOf(written.statements.back().position);
    for (uint32_t index = 0; index < lines.size(); ++index) {
      firstOnLine_.try_emplace(lines[index], InstructionRef{function, index});
      if (written.isAssembly()) extent.last = std::max(extent.last, lines[index]);
    }
    extents_.insert(std::upper_bound(extents_.begin(), extents_.end(), header, comesBefore<Extent>), extent);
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
  const auto& functions = compilation_->outline(fileOf(variable.function)).functions;
  const auto isIt = [&](const front::Outline::Function& each) { return each.name == nameOf(variable.function); };
  const auto function = std::find_if(functions.begin(), functions.end(), isIt);
  if (function == functions.end()) return {};
  const auto& written = function->variables;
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
  const auto next = std::upper_bound(extents_.begin(), extents_.end(), line, comesBefore<Extent>);
  if (next != extents_.begin() && line <= std::prev(next)->last) return std::prev(next)->function;
  // Assembly may take up a function again, after another section.
  const std::optional<InstructionRef> instruction = line.exists() ? firstInstructionOn(line) : std::nullopt;
  return instruction ? std::optional(instruction->function) : std::nullopt;
}

std::optional<InstructionRef> Listing::firstInstructionOn(Line line) const {
  const auto found = firstOnLine_.find(line);
  return found == firstOnLine_.end() ? std::nullopt : std::optional(found->second);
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
