#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/front/compile.h"
#include "core/inspect/code/report.h"
#include "core/render/listing.h"

namespace spillway::web {

struct InstructionRef {
  FunctionId function{};
  uint32_t index = 0;

  bool operator==(const InstructionRef&) const = default;
};

/// The reports on all of a compilation's functions, laid out as one run of rows.
class Listing {
 public:
  struct Row {
    enum class Is : uint8_t { Heading, Label, Instruction, Safepoint, Data, Blank };

    Is is;
    FunctionId function;
    uint32_t index;  // of an instruction, which a safepoint's is too, or among the function's rows of data
  };

  Listing() = default;
  explicit Listing(std::shared_ptr<const front::CompiledSource> compilation,
                   decode::Syntax syntax = decode::Syntax::Intel);

  bool empty() const { return functions_.empty(); }
  const IdMap<FunctionId, inspect::FunctionReport>& functions() const { return functions_; }
  const inspect::FunctionReport& operator[](FunctionId function) const { return functions_[function]; }
  const inspect::InstructionReport& operator[](InstructionRef at) const {
    return functions_[at.function].instructions[at.index];
  }
  bool holds(InstructionRef at) const;
  /// The places in the text that name a variable of some function's report.
  std::span<const Span> mentionsOf(const inspect::VariableReport& variable) const;

  const std::vector<Row>& rows() const { return rows_; }
  const render::DataRow& dataOf(const Row& row) const { return dataRows_[row.function][row.index]; }
  size_t rowOf(InstructionRef at) const { return rowOf_[at.function][at.index]; }
  /// The instruction `steps` further on, or back, stopping at either end.
  InstructionRef stepFrom(InstructionRef at, ptrdiff_t steps) const;

  /// The code and data of all functions, one after another.
  std::vector<uint8_t> bytes() const;

  std::optional<FunctionId> functionOn(uint32_t line) const;
  std::optional<InstructionRef> firstInstructionOn(uint32_t line) const;
  /// The optimiser's decisions about a line: in its own function first, and then wherever it was inlined.
  std::span<const std::string> remarksOn(uint32_t line) const;

 private:
  void addRows(FunctionId function);
  void addRemarks(const inspect::FunctionReport& function, bool areOwn);

  std::shared_ptr<const front::CompiledSource> compilation_;
  IdMap<FunctionId, inspect::FunctionReport> functions_;
  std::vector<Row> rows_;
  IdMap<FunctionId, std::vector<uint32_t>> rowOf_;
  IdMap<FunctionId, std::vector<render::DataRow>> dataRows_;
  std::vector<std::optional<InstructionRef>> firstOnLine_;
  std::map<uint32_t, std::vector<std::string>> remarks_;
};

/// A frame's own slots and then the caller's are numbered as one list, from the lowest address up.
uint32_t slotCount(const inspect::FrameReport& frame);
const inspect::SlotReport& slotAt(const inspect::FrameReport& frame, uint32_t index);
std::optional<uint32_t> slotTouchedBy(const inspect::InstructionReport& instruction, const inspect::FrameReport& frame);

}  // namespace spillway::web
