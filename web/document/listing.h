#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/front/compile.h"
#include "core/inspect/code/report.h"

namespace spillway::web {

struct InstructionRef {
  FunctionId function{};
  uint32_t index = 0;

  bool operator==(const InstructionRef&) const = default;
};

/// The reports on a compilation's functions. Each is made when it is first asked for, since that compiles its function
/// again, and nothing else here needs one.
class Listing {
 public:
  Listing() = default;
  explicit Listing(std::shared_ptr<const front::CompiledSource> compilation,
                   decode::Syntax syntax = decode::Syntax::Intel);

  bool empty() const { return reports_.empty(); }
  uint32_t functionCount() const { return reports_.size(); }
  IdRange<FunctionId> functions() const { return reports_.ids(); }
  const object::Function& codeOf(FunctionId function) const { return compilation_->function(function); }
  const std::string& nameOf(FunctionId function) const { return codeOf(function).name; }
  FileId fileOf(FunctionId function) const { return compilation_->program().fileOf(function); }

  const inspect::FunctionReport& operator[](FunctionId function) const;
  const inspect::InstructionReport& operator[](InstructionRef at) const {
    return (*this)[at.function].instructions[at.index];
  }
  /// The optimiser's decisions about a line: in its own function first, and then wherever it was inlined. It takes the
  /// reports on those.
  std::span<const std::string> remarksOn(Line line) const;
  bool hasReportOn(FunctionId function) const { return reports_[function].has_value(); }
  std::chrono::steady_clock::duration timeSpentOnReports() const { return timeSpent_; }

  /// The places in its file that name a variable of some function's report.
  std::span<const Span> mentionsOf(const inspect::VariableReport& variable) const;

  bool holds(InstructionRef at) const;
  /// The instruction `steps` further on, or back, stopping at either end.
  InstructionRef stepFrom(InstructionRef at, ptrdiff_t steps) const;

  /// The code and data of all functions, one after another.
  std::vector<uint8_t> bytes() const;

  std::optional<FunctionId> functionOn(Line line) const;
  std::optional<InstructionRef> firstInstructionOn(Line line) const;

 private:
  /// The lines of a function.
  struct Extent {
    Line first;
    Line last;
    FunctionId function;
  };

  ptrdiff_t instructionCountOf(FunctionId function) const { return std::ssize(codeOf(function).instructionOffsets); }
  void gatherRemarksAbout(FunctionId function) const;

  std::shared_ptr<const front::CompiledSource> compilation_;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  std::map<Line, InstructionRef> firstOnLine_;
  std::vector<Extent> extents_;  // in the order of their first lines

  mutable IdMap<FunctionId, std::optional<inspect::FunctionReport>> reports_;
  mutable std::chrono::steady_clock::duration timeSpent_{};
  mutable std::set<FunctionId> remarkedOn_;
  mutable std::map<Line, std::vector<std::string>> remarks_;
};

/// A frame's own slots and then the caller's are numbered as one list, from the lowest address up.
uint32_t slotCount(const inspect::FrameReport& frame);
const inspect::SlotReport& slotAt(const inspect::FrameReport& frame, uint32_t index);
std::optional<uint32_t> slotTouchedBy(const inspect::InstructionReport& instruction, const inspect::FrameReport& frame);

}  // namespace spillway::web
