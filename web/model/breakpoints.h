#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "web/model/listing.h"

namespace spillway::web {

/// Where runs stop. They outlast both the run and the compilation that they were set in.
class Breakpoints {
 public:
  const std::set<uint32_t>& lines() const { return lines_; }
  std::vector<InstructionRef> instructions() const;
  bool isOn(InstructionRef instruction) const;
  /// Whether a run stops here for the sake of a line's breakpoint.
  bool isStartOfMarkedLine(InstructionRef instruction) const;

  /// A line at which no run can stop stands for the next of its function at which one can.
  void toggleLine(const Compilation& compilation, uint32_t line);
  void toggleInstruction(const Listing& listing, InstructionRef instruction);

  /// Keeps the lines' breakpoints with their text, and drops those of lines that are gone.
  void followEdit(std::string_view before, std::string_view after);
  /// Finds the places in new code. An instruction keeps its breakpoint only if it is still in the same place.
  void followCode(const Compilation& compilation, const Listing& listing);
  /// The same code has been spelt differently.
  void followSyntax(const Listing& listing);

  std::vector<uint64_t> addresses(const Compilation& compilation) const;

 private:
  struct OnInstruction {
    InstructionRef at;
    std::string function;
    std::string text;
  };

  void findLineStarts(const Compilation& compilation);

  std::set<uint32_t> lines_;
  std::vector<InstructionRef> lineStarts_;
  std::vector<OnInstruction> instructions_;
};

}  // namespace spillway::web
