#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/sources.h"
#include "core/inspect/run/places.h"
#include "web/document/listing.h"

namespace spillway::web {

/// Where runs stop. They outlast both the run and the compilation that they were set in.
class Breakpoints {
 public:
  const std::set<Line>& lines() const { return lines_; }
  std::vector<InstructionRef> instructions() const;
  bool isOn(InstructionRef instruction) const;
  /// Whether a run stops here for the sake of a line's breakpoint.
  bool isStartOfMarkedLine(InstructionRef instruction) const;
  /// Whether a line has a breakpoint, and no code that could stop for it.
  bool isIdle(Line line) const { return idleLines_.contains(line); }

  void setLines(const Compilation& compilation, std::set<Line> lines);
  void toggleLine(const Compilation& compilation, Line line);
  void toggleInstruction(const Listing& listing, InstructionRef instruction);

  /// Keeps the lines' breakpoints with their text, and drops those of lines that are gone. These come back
  /// with the text that had them, as on undo.
  void followEdit(const Sources& before, const Sources& after);
  /// Finds the places in new code. An instruction keeps its breakpoint only if it is still in the same place.
  void followCode(const Compilation& compilation, const Listing& listing);
  /// The same code has been spelt differently.
  void followSyntax(const Listing& listing);

  /// What to give a run of the code that was last followed, whatever has been done to the text since.
  std::vector<uint64_t> addresses(const Compilation& compilation) const;
  const std::set<Line>& linesInCode() const { return linesInCode_; }

 private:
  struct OnInstruction {
    InstructionRef at;
    std::string function;
    std::string text;
  };

  /// Adds to `moved` where those of one file are now.
  void moveLines(FileId from, const SourceFile& before, FileId to, const SourceFile& after, std::set<Line>& moved);
  void findLineStarts(const Compilation& compilation);

  std::set<Line> lines_;
  std::map<size_t, std::set<uint32_t>> lost_;  // their numbers, by the hash of the text that had them
  std::set<Line> idleLines_;
  std::set<Line> linesInCode_;
  std::vector<InstructionRef> lineStarts_;
  std::vector<OnInstruction> instructions_;
};

/// The line whose breakpoint a click on `line` means; none outside the functions. A statement stands for itself, even
/// if it has no code, since the next that has some may be on another path. Any other line stands for the next
/// statement, as does a function's header where there is no prologue to stop in.
std::optional<Line> lineToBreakOn(const Compilation& compilation, const Listing& listing, Line line);

}  // namespace spillway::web
