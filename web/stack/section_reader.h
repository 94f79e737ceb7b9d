#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "web/reference/help.h"
#include "web/run/readings.h"
#include "web/run/run_variable.h"
#include "web/run/runner.h"
#include "web/stack/stack_rows.h"

namespace spillway::web {

/// A row that stands for bytes of the machine's stack. It is good while its reader is.
struct StackCell {
  const inspect::SlotState* slot = nullptr;
  uint32_t slotNumber = 0;
  uint32_t index = 0;  // in its slot
  guest::MemoryRange bytes;
  std::string address;  // "rsp+8"
  Reading reading;
  std::string writer;  // under assembly, whose slots have no other names
  bool isAtRsp = false;
  bool isLastWritten = false;
};

/// A row for one of the interpreter's values, which are not on the machine's stack.
struct StackValue {
  std::string_view part;  // "local", "operand"
  Reading reading;
  std::optional<RunVariable> variable;
};

/// The facts and the words of one section of a paused run's stack.
class SectionReader {
 public:
  SectionReader(const Runner& run, const StackRows& rows, size_t number);

  size_t number() const { return number_; }
  FunctionId function() const { return frame_.function; }
  const std::string& name() const { return state_.functionOf(depth_).name; }
  bool isInterpreted() const { return frame_.isInterpreted(); }
  /// Whether its code is what runs next.
  bool isAtHand() const { return isInnermost_ && !isInterpreted(); }
  /// "waits at line 4".
  std::string place() const;
  /// The instruction that it is at, or the interpreter's line.
  Subject subject() const;

  StackCell cellAt(const StackRows::Row& row) const;
  StackValue valueAt(uint32_t index) const;
  Help helpOn(const StackCell& cell) const;
  /// Its variable, or else its slot.
  std::optional<Subject> subjectOf(const StackCell& cell) const;

 private:
  std::string addressText(uint64_t address) const;

  const DebugSession& session_;
  const inspect::RunState& state_;
  size_t number_;
  size_t depth_;
  const inspect::Frame& frame_;
  const inspect::Activation& call_;
  StackSection section_;
  bool isInnermost_;
  bool hexadecimal_;
};

}  // namespace spillway::web
