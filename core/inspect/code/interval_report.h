#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/compile/compilation.h"
#include "core/meta/kind.h"

namespace spillway {

/// A height beside the listing, in halves of an instruction. A value starts and ends in the middle of the instructions
/// that write and last read it, so one can be seen to take over another's register.
using Tick = uint32_t;

constexpr Tick topOf(uint32_t instruction) { return 2 * instruction; }
constexpr Tick middleOf(uint32_t instruction) { return 2 * instruction + 1; }
constexpr uint32_t instructionOf(Tick tick) { return tick / 2; }

/// A stretch of a value's life that it spends in one place.
struct StayReport {
  Tick from = 0;
  Tick to = 0;
  std::string location;  // "rbx", "rsp+16"
  bool isOnStack = false;
  std::optional<uint32_t> spill;  // the entry of IntervalReport::spills that put it there
};

struct UseReport {
  Tick at = 0;
  bool writes = false;
};

/// One value of the SSA form. A variable has one for each assignment, and for each label at which they meet.
struct ValueReport {
  std::string name;  // as in the lir view: "acc.12"
  VariableId variable = kNo<VariableId>;
  Kind kind = Kind::Qword;
  std::vector<StayReport> stays;  // in order, and at least one
  std::vector<UseReport> uses;    // in order
};

struct SpillReport {
  std::string value;  // as in the lir view
  VariableId variable = kNo<VariableId>;
  std::string location;
  uint32_t instruction = 0;  // from which it is there
  uint32_t cause = 0;        // the instruction at which registers ran short
  std::string reason;        // in sentences
};

struct PressureReport {
  RegisterClass registerClass = RegisterClass::General;
  uint32_t available = 0;
  std::vector<uint32_t> live;  // after each instruction
};

/// The register allocator's work, against the machine instructions.
struct IntervalReport {
  std::vector<ValueReport> values;       // in the order in which they start
  std::vector<SpillReport> spills;       // in the order of their instructions
  std::vector<PressureReport> pressure;  // of each class that has any value
  uint32_t inlineCount = 0;              // the instructions from here on are out of line, and have no intervals
};

constexpr std::string_view adjectiveFor(RegisterClass registerClass) {
  constexpr std::array<std::string_view, 3> kAdjectives = {"general", "vector", "mask"};
  return kAdjectives[static_cast<size_t>(registerClass)];
}

IntervalReport reportOnIntervals(const Compilation& compilation, FunctionId function);

}  // namespace spillway
